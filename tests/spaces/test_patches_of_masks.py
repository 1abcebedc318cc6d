"""What stands in for SciPy's image functions gives the same."""

import numpy as np
import pytest
from scipy import ndimage

from clew.spaces.grid.patches import Patches, box_sums, spread


@pytest.mark.parametrize("seed", range(40))
def test_patches_and_filters_match_scipy(seed):
    rng, square = np.random.default_rng(seed), np.ones((3, 3))
    noise = rng.random(rng.integers(1, 60, 2))
    mask = noise < rng.choice([0, 0.2, 0.45, 0.6, 1])
    for corners in (False, True):
        patches = Patches(mask, corners)
        numbers, count = ndimage.label(mask, square if corners else None)
        assert (patches.numbers == numbers).all() and patches.count == count
        boxes = [[a.start, b.start, a.stop, b.stop] for a, b in ndimage.find_objects(numbers)]
        assert patches.boxes().tolist() == boxes
        assert patches.largest().sum() == np.bincount(numbers[mask], minlength=1).max()
    assert (spread(mask) == ndimage.binary_dilation(mask, square)).all()
    assert np.allclose(box_sums(noise, 4, "symmetric") / 16, ndimage.uniform_filter(noise, 4))
    assert np.allclose(
        box_sums(noise, 3, "reflect"), ndimage.convolve(noise, square, mode="mirror")
    )

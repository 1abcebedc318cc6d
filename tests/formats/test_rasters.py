"""All that a raster's file and its sidecars say is used, or refused by name."""

import math
import sys

import numpy as np
import pytest
import rasterio
import rasterio.warp
from PIL import Image
from places import UTM, write_tif
from rasterio.control import GroundControlPoint
from rasterio.enums import ColorInterp
from rasterio.rpc import RPC

import clew
from clew import Grid, InputError

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

ONES = np.ones((2, 3), np.float32)
RAMP = np.array([[0, 10]], np.float32)
HOLE = np.array([[255, 0, 255], [255, 255, 255]], np.uint8)
WORLD = "10\n0\n0\n-10\n500005\n3999995\n"
ASC = "ncols 2\nnrows 1\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n{}\n"
SURVEY_FOOT = 1200 / 3937


def seconds(rise, run=30):
    return pytest.approx(run * 0.6 * math.exp(3.5 * abs(rise / run + 0.05)), rel=1e-5)


def step(grid):
    return clew.solve(grid, (0, 0), (0, 1)).cost


def edited(path, **attributes):
    with rasterio.open(path, "r+") as file:
        for name, value in attributes.items():
            setattr(file, name, value)
    return path


def bare_tif(path, values=ONES, **profile):
    return write_tif(path, values, None, None, **profile)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32"])
def test_alpha_and_no_data_both_make_walls(dtype, tmp_path):
    bands = np.array([[[1, 1, 1], [1, 1, 7]], HOLE], dtype)
    path = write_tif(tmp_path / "a.tif", bands, nodata=7, alpha="yes")
    edited(path, colorinterp=[ColorInterp.gray, ColorInterp.alpha])
    assert np.isinf(clew.load(path).costs).tolist() == [[0, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize("is_inside", [True, False])
def test_a_mask_and_no_data_both_make_walls(is_inside, tmp_path):
    path = write_tif(tmp_path / "a.tif", np.array([[1, 1, 1], [1, 1, 7]], np.int16), nodata=7)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_inside), rasterio.open(path, "r+") as file:
        file.write_mask(HOLE)
    assert (tmp_path / "a.tif.msk").exists() != is_inside
    assert np.isinf(clew.load(path).costs).tolist() == [[0, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    ("crs", "unit", "options", "rise", "words"),
    [
        ("EPSG:32632", "ft", {}, 3.048, "heights in ft"),
        ("EPSG:32632", "Centimeters", {}, 0.1, "heights in cm"),
        ("EPSG:32632+6360", None, {}, 10 * SURVEY_FOOT, "heights in ft"),
        ("EPSG:32632+6360", None, {"crs": 32632}, 10 * SURVEY_FOOT, "heights in ft"),
        ("EPSG:32632+5715", None, {}, -10, "depths in m"),
        ("EPSG:32632", "elevation", {"height_unit": "ft"}, 3.048, "heights in ft"),
        (None, "ft", {"height_unit": "ft"}, 3.048, "heights in ft"),
    ],
)
def test_heights_are_in_the_unit_that_the_file_gives(crs, unit, options, rise, words, tmp_path):
    path = write_tif(tmp_path / "a.tif", RAMP, crs=crs)
    grid = clew.load(edited(path, units=[unit]) if unit else path, slope="tobler", **options)
    assert step(grid) == seconds(rise) and words in grid.note


@pytest.mark.parametrize(
    ("crs", "unit", "words"),
    [
        ("EPSG:32632", "elevation", "'elevation', which is no length"),
        ("EPSG:32632+5703", "ft", "band has heights in ft, and its crs in m"),
        (None, "ft", "nothing says what its cells are in"),
    ],
)
def test_a_unit_in_doubt_is_a_question(crs, unit, words, tmp_path, cli):
    path = edited(write_tif(tmp_path / "a.tif", RAMP, crs=crs), units=[unit])
    command = "solve", path, "--slope", "tobler", "--from", "0,0", "--to", "0,1", "--json"
    error = cli(*command).err
    assert words in error and "--height-unit" in error
    assert cli(*command, "--height-unit", "ft").json["cost"] == seconds(3.048)


def test_metres_of_height_over_a_map_in_feet(tmp_path):
    path = write_tif(
        tmp_path / "a.tif", RAMP, rasterio.Affine(90, 0, 1e6, 0, -90, 2e5), "EPSG:2263"
    )
    grid = clew.load(edited(path, units=["m"]), slope="tobler")
    assert step(grid) == seconds(10, 90 * SURVEY_FOOT)


def test_climb_is_in_the_unit_of_the_files_numbers(tmp_path):
    path = edited(write_tif(tmp_path / "a.tif", RAMP + 1234), units=["ft"])
    for slope in (None, "tobler"):
        assert step(clew.load(path, climb=10, slope=slope))
        assert step(clew.load(path, climb=9.9, slope=slope)) is None


def test_an_array_of_heights_follows_its_crs_too():
    def hill(**options):
        return Grid.from_heights(RAMP, slope="tobler", transform=UTM, **options)

    assert step(hill(crs="EPSG:32632+6360")) == seconds(10 * SURVEY_FOOT)
    assert step(hill(crs="EPSG:32632+5715")) == seconds(-10)
    assert step(hill(height_unit=0.5)) == seconds(5)
    with pytest.raises(InputError, match="one of m, ft"):
        hill(height_unit="cubit")


@pytest.mark.parametrize("name", ["a.tfw", "a.TFW", "A.Tfw", "a.tifw", "a.wld", "a.tif.aux.xml"])
def test_a_sidecar_places_a_tiff(name, file, tmp_path):
    pam = "<PAMDataset><GeoTransform>5e5,10,0,4e6,0,-10</GeoTransform></PAMDataset>"
    file(pam if name.endswith("xml") else WORLD, name)
    file(rasterio.CRS.from_epsg(32632).to_wkt(version="WKT1_ESRI"), "a.prj")
    grid = clew.load(bare_tif(tmp_path / "a.tif"))
    assert grid.transform == (10, 0, 5e5, 0, -10, 4e6) and "10 m a cell" in grid.note


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs special rights")
@pytest.mark.parametrize("name", ["a.tfw", "a.prj", "a.tif.aux.xml"])
def test_out_does_not_write_over_a_sidecar(name, file, cli, tmp_path):
    path = bare_tif(tmp_path / "a.tif")
    texts = {"a.tfw": WORLD, "a.prj": "EPSG:32632", "a.tif.aux.xml": "<PAMDataset/>"}
    for each, text in texts.items():
        file(text, each)
    (tmp_path / "out.csv").symlink_to(tmp_path / name)
    ran = cli("solve", path, "--from", "0,0", "--to", "0,1", "--out", tmp_path / "out.csv")
    assert "over the input" in ran.err and (tmp_path / name).read_text() == texts[name]


def test_statistics_do_not_make_a_picture_a_raster(file, tmp_path):
    Image.fromarray(np.kron(HOLE, np.ones((9, 9), np.uint8))).save(tmp_path / "a.tif")
    file("<PAMDataset><PAMRasterBand><Metadata/></PAMRasterBand></PAMDataset>", "a.tif.aux.xml")
    assert "raster" not in clew.load(tmp_path / "a.tif", cells="pixels").note
    assert "raster of costs" in clew.load(tmp_path / "a.tif", wall=0).note


@pytest.mark.parametrize("bigtiff", ["yes", "no"])
def test_a_big_endian_tiff_is_a_raster(bigtiff, tmp_path):
    assert (
        step(clew.load(write_tif(tmp_path / "a.tif", ONES, bigtiff=bigtiff, endianness="big")))
        == 30
    )


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.tfw", "10\n0\n", "world file gives no transform"),
        ("a.tif.aux.xml", "<PAMDataset>", "aux.xml: this is not valid XML"),
        ("a.aux", "EHFA_HEADER_TAG", "ERDAS"),
    ],
)
def test_a_sidecar_that_cannot_be_used_is_named(name, text, words, file, tmp_path):
    file(text, name)
    with pytest.raises(InputError, match=words):
        clew.load(bare_tif(tmp_path / "a.tif"))


def test_a_tiff_with_no_transform_is_refused_by_what_it_has(tmp_path):
    points = [GroundControlPoint(row, column, column, -row) for row, column in np.ndindex(2, 2)]
    ratios = {
        f"{axis}_{part}_coeff": [1] * 20 for axis in ("line", "samp") for part in ("num", "den")
    }
    names = "height", "lat", "line", "long", "samp"
    rpcs = RPC(**ratios, **{f"{name}_{part}": 1 for name in names for part in ("off", "scale")})
    for words, profile in [("GCPs", {"gcps": points}), ("RPCs", {"rpcs": rpcs}), ("a crs", {})]:
        with pytest.raises(InputError, match=f"{words}.*no transform"):
            clew.load(write_tif(tmp_path / f"{words}.tif", ONES, None, **profile))
    assert step(clew.load(tmp_path / "a crs.tif", crs="none")) == 1


def test_pages_are_refused_and_overviews_are_not(tmp_path):
    path = write_tif(tmp_path / "a.tif", np.ones((8, 8), np.uint8))
    with rasterio.open(path, "r+") as file:
        file.build_overviews([2])
    assert step(clew.load(path)) == 30
    pages = [Image.fromarray(HOLE)] * 2
    pages[0].save(tmp_path / "b.tif", save_all=True, append_images=pages[1:])
    with pytest.raises(InputError, match="2 pages"):
        clew.load(tmp_path / "b.tif", format="geotiff")


def test_a_palette_is_a_question(tmp_path):
    path = write_tif(tmp_path / "a.tif", np.array([[1, 3]], np.uint8), photometric="palette")
    with rasterio.open(path, "r+") as file:
        file.write_colormap(1, {1: (0, 99, 0), 3: (0, 0, 99)})
    with pytest.raises(InputError, match="palette") as refusal:
        clew.load(path)
    assert step(clew.load(path, **refusal.value.remedies[0].options)) == 60


@pytest.mark.parametrize("word", ["null", "NULL", "*", "nan"])
def test_no_data_may_be_a_word(word, file):
    grid = clew.load(file(ASC.format(f"NODATA_value {word}\n2 {word}"), "a.asc"))
    assert grid.costs.tolist() == [[2, math.inf]]


def test_an_asc_has_its_aux_xml(file):
    band = "<NoDataValue>7</NoDataValue><Scale>2</Scale><Offset>1</Offset>"
    pam = f'<SRS>EPSG:32632</SRS><PAMRasterBand band="1">{band}</PAMRasterBand>'
    file(f"<PAMDataset>{pam}</PAMDataset>", "a.asc.aux.xml")
    grid = clew.load(file(ASC.format("2 7"), "a.asc"))
    assert (grid.crs, grid.costs.tolist()) == ("EPSG:32632", [[5, math.inf]])


def test_an_old_prj_has_units_of_height_and_seconds_of_arc(file):
    file("Projection UTM\nZone 10\nDatum NAD83\nUnits METERS\nZunits FEET\nParameters\n", "a.prj")
    assert step(clew.load(file(ASC.format("0 10"), "a.asc"), slope="tobler")) == seconds(3.048)
    file("Projection GEOGRAPHIC\nDatum WGS84\nUnits DS\nParameters\n", "b.prj")
    text = "ncols 2\nnrows 1\nxllcorner 36000\nyllcorner 216000\ncellsize 3\n1 1\n"
    assert step(clew.load(file(text, "b.asc"))) == pytest.approx(46.5, rel=1e-3)


@pytest.mark.parametrize(
    "crs",
    [
        "urn:ogc:def:crs:EPSG::32632",
        "urn:ogc:def:crs,crs:EPSG::32632,crs:EPSG::5703",
        "EPSG:32632+5703",
        "EPSG:32632+EPSG:5703",
        "+init=epsg:32632 +units=m",
        "+proj=utm +zone=32 +datum=WGS84 +nadgrids=@null",
    ],
)
def test_a_crs_may_be_spelled_in_many_ways(crs):
    plain, spelled = (
        Grid.from_costs(np.ones((99, 99)), transform=UTM, crs=c) for c in (32632, crs)
    )
    xs, ys = rasterio.warp.transform("EPSG:32632", "EPSG:4326", *zip(plain.point_of((5, 7))))
    assert spelled.cell_at(xs[0], ys[0]) == (5, 7) and step(spelled) == 30


@pytest.mark.parametrize("crs", [5703, 4978])
def test_a_crs_with_no_map_is_refused(crs):
    with pytest.raises(InputError, match="no crs of a map"):
        Grid.from_costs(ONES, transform=UTM, crs=crs)


def test_longitudes_may_run_from_0_to_360():
    east, west = (
        Grid.from_costs(np.ones((18, 36)), transform=(10, 0, left, 0, -10, 90), crs=4326)
        for left in (0, -180)
    )
    assert east.cell_at(-75, 45) == east.cell_at(285, 45) == (4, 28)
    assert west.cell_at(-75, 45) == west.cell_at(285, 45) == (4, 10)


def test_the_note_says_whether_lengths_are_on_the_ground(tmp_path, cli):
    path = write_tif(
        tmp_path / "a.tif", ONES, rasterio.Affine(100, 0, 0, 0, -100, 8.4e6), "EPSG:3395"
    )
    command = "solve", path, "--from", "0,0", "--to", "0,1"
    assert "100 map units a cell, priced in m on the ground" in cli(*command).err
    plain = cli(*command, "--map-units")
    assert "100 map units a cell, no data" in plain.err and "cost 100," in plain.out

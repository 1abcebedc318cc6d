"""A crowd's units at one moment, in places on a stage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from clew.views.drawing.palette import Colour

FEW = 10  # so many can be told apart, by a digit and a colour each


class Token(NamedTuple):
    unit: int
    colour: Colour
    place: int
    to: int  # where it is on its way to, or else the same place
    is_home: bool = False


class Throng(NamedTuple):
    is_few: bool
    tokens: Sequence[Token]
    homes: Sequence[Token]
    trails: Sequence[tuple[Colour, Sequence[int]]]  # none of which leaps, or changes level
    share: float = 0  # of the way from each place to the next
    is_whole: bool = False  # the trails are the units' whole paths

    def within(self, shows: Callable[[int], bool], area: int) -> "Throng":
        """The part that is on one level, in that level's own places."""
        tokens, homes = (
            [
                each._replace(place=each.place % area, to=each.to % area)
                for each in all_of
                if shows(each.place)
            ]
            for all_of in (self.tokens, self.homes)
        )
        trails = [
            (colour, [at % area for at in way]) for colour, way in self.trails if shows(way[0])
        ]
        return self._replace(tokens=tokens, homes=homes, trails=trails)

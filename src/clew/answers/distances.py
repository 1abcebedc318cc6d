"""`Distances`: the cost of the best way to each state."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from clew.answers.origins import Catchments, Origins
from clew.caching import cached_property
from clew.errors import InputError, LimitError
from clew.kernels.layout import Array
from clew.planning.floods import by_place, flood, with_room_for_rounding
from clew.planning.forests import origins_of, parents_of
from clew.planning.request import Request, S
from clew.presenting.base_map import Link, base_map_for
from clew.presenting.drawing import Drawing, Figure
from clew.presenting.presentable import CostField, Form, Presentable, Raster, Row
from clew.presenting.text import TextPainter
from clew.search.states import NOWHERE, Cost, place_of
from clew.search.traits import Trait
from clew.spaces.grid.cell_arrays import cell_array
from clew.spaces.numbering import array_of, names_of, nodes_in
from clew.spaces.protocols import as_of, board_of, layers_of
from clew.spaces.space import Space
from clew.tabulating import table
from clew.wording import figure, printable, tidy

MOST_IN_REPR = 8


class Distances(Presentable, Mapping[S, Cost]):
    """A read-only mapping from each state within reach to its least cost. `distances` gives one.

    A state out of reach is not a key. Later edits to the map do not change the costs.

    Attributes
    ----------
    complete : bool
        False if the search was stopped, in which case only the nearest states have a cost.
    array : numpy.ndarray or None
        On a grid or a network, every cell's or node's cost.
    parents, origins : numpy.ndarray or None
        In that shape, the number of the state before each, and of the source of its way.
    stale : bool
        True once the map has been edited.

    Examples
    --------
    >>> import clew
    >>> field = clew.distances({"a": {"b": 4}, "b": {"c": 1}, "d": "a"}, "a")
    >>> field["c"], "d" in field, field.complete
    (5, False, True)
    """

    forms = Form.USUAL | Form.COSTS | Form.RASTER

    def __init__(self, request: Request) -> None:
        self._space = request.space
        self._version = request.space.version
        self._avoided = request.avoided.states
        # With turn_cost or via, the flood has several layered states at each of the caller's.
        bare = request.lowered()
        self._layered_space = bare.space
        self._layered = flood(with_room_for_rounding(bare))
        self._labels = by_place(self._layered, bare.space, request.space)
        self._max_cost = request.budget.max_cost
        self._backward = request.options.backward
        self._sources = request.goals if self._backward else request.starts
        self.complete = self._labels.status != "stopped"

    def __getitem__(self, state: S) -> Cost:
        try:  # a cell may have become a wall since, and keeps its distance
            cost = self._labels.cost(self._space.place(state, "state"))
        except InputError:
            cost = math.inf
        if cost == math.inf:
            raise KeyError(state)
        return cost

    def __getstate__(self) -> dict[str, Any]:
        """A copy of `origins` would not know its map."""
        return {name: value for name, value in vars(self).items() if name != "origins"}

    def __iter__(self) -> Iterator[S]:
        return self._labels.states()

    def __len__(self) -> int:
        return self._labels.count

    def __repr__(self) -> str:
        items = [f"{state!r}: {cost!r}" for state, cost in islice(self.items(), MOST_IN_REPR)]
        if len(self) > MOST_IN_REPR:
            items.append("...")
        return f"<Distances to {len(self):,} states: {{{', '.join(items)}}}>"

    @cached_property
    def array(self) -> Array | None:
        """Every cell's cost, or every node's in the order of `nodes`; None on any other space.

        It is read-only, and holds infinity out of reach.

        Examples
        --------
        >>> import clew
        >>> clew.distances(clew.Grid.from_text("S~#.")).array.tolist()
        [[0.0, 4.0, inf, inf]]
        """
        if Trait.NUMBERED not in self._space.traits:
            return None
        array = array_of(self._space, self._labels.by_node(self._space))
        array.flags.writeable = False
        return array

    @cached_property
    def parents(self) -> Array | None:
        """In the shape of `array`, the number of the state from which each was reached.

        After a backward search, that is its next step. A state's number is its place in
        ``array.ravel()``. A source is its own parent, and -1 is out of reach.

        Raises
        ------
        InputError
            With `via` or with costs for turning, where a state has no one parent.

        Examples
        --------
        >>> import clew
        >>> clew.distances(clew.Grid.from_text("S..#")).parents.tolist()
        [[0, 0, 1, -1]]
        """
        if Trait.NUMBERED not in self._space.traits:
            return None
        self._require_one_way_in()
        parents = parents_of(self._layered, self._space)
        parents.flags.writeable = False
        return parents

    @cached_property
    def origins(self) -> Array | None:
        """In the shape of `array`, the number of the source at which each state's way begins.

        After a backward search, it is where that way ends. -1 is out of reach. `save` takes this
        array, and writes it as a raster, or as a figure in which each source's region has a colour.

        Examples
        --------
        >>> import clew
        >>> clew.distances(clew.Grid.from_text("S....S#")).origins.tolist()
        [[0, 0, 0, 5, 5, 5, -1]]
        """
        if Trait.NUMBERED not in self._space.traits:
            return None
        if Trait.NUMBERED not in self._layered_space.traits:
            raise LimitError("That is too many stops on so large a map, for an array of origins.")
        numbers = origins_of(self._layered, self._layered_space, self._space)
        numbers.flags.writeable = False
        space, past, backward = self._space, (self._version, self._avoided), self._backward
        origins = numbers.view(Origins)
        origins.catchments = lambda: Catchments(as_of(space, *past), numbers, backward)
        return origins

    @property
    def stale(self) -> bool:
        """Whether the map has been edited since the search, so that it is time for another.

        Examples
        --------
        >>> import clew
        >>> grid = clew.Grid.from_text("S..")
        >>> field = clew.distances(grid)
        >>> grid[0, 1] = 5
        >>> field.stale
        True
        """
        return self._space.version != self._version

    def path_to(self, state: S) -> list[S]:
        """Give a least-cost path from the start to a state.

        After a backward search, give the path from the state to the goal.

        Parameters
        ----------
        state : state
            A cell, a node, or a state of a function or a dict.

        Returns
        -------
        list of states
            With both ends included; empty if the state is out of reach.

        Raises
        ------
        InputError
            If the grid or network has no such cell or node.

        Examples
        --------
        >>> import clew
        >>> clew.distances({"a": "b", "b": "c"}, "a").path_to("c")
        ['a', 'b', 'c']
        """
        way_back = list(self._way_back(state))
        return way_back if self._backward else way_back[::-1]

    def next_step(self, state: S) -> S | None:
        """After a backward search, give the state to step to on a best way to the goal.

        Parameters
        ----------
        state : state
            Where the unit is now.

        Returns
        -------
        state or None
            None at the goal, and where there is no way to it.

        Raises
        ------
        InputError
            If the search was not backward, or had `turn_cost` or `via`; or if the grid or network
            has no such cell or node.

        Examples
        --------
        >>> import clew
        >>> field = clew.distances({"a": "b", "b": "c"}, "c", backward=True)
        >>> field.next_step("a"), field.next_step("c")
        ('b', None)
        """
        self._require_flow("next_step")
        return next(islice(self._way_back(state), 1, None), None)

    def next_steps(self, states: Any) -> Any:
        """After a backward search, give `next_step` for many states at once.

        Parameters
        ----------
        states : array_like
            Where the units are now: a row for each cell, or a node for each entry.

        Returns
        -------
        numpy.ndarray or list
            A new array of the same shape; on a dict, a list. A unit that has arrived, or has no
            way, stays where it is.

        Raises
        ------
        InputError
            As `next_step` does.

        Examples
        --------
        >>> import clew
        >>> field = clew.distances(clew.Grid.from_text("..E#."), backward=True)
        >>> field.next_steps([(0, 0), (0, 2), (0, 4)]).tolist()
        [[0, 1], [0, 2], [0, 4]]
        """
        self._require_flow("next_steps")
        space, parents = self._space, self.parents
        if parents is None:
            return [[state, *islice(self._way_back(state), 2)][-1] for state in states]
        if Trait.GRID not in space.traits:
            nodes = nodes_in(space, states)
            following = parents.take(nodes)
            return names_of(space, np.where(following < 0, nodes, following))
        cells = cell_array(states, parents.shape, "state")
        numbers = cells[..., 0]
        for axis in range(1, parents.ndim):
            numbers = numbers * parents.shape[axis] + cells[..., axis]
        following = parents.take(numbers)
        following = np.where(following < 0, numbers, following)
        return np.stack(np.unravel_index(following, parents.shape), axis=-1)

    def _require_flow(self, name: str) -> None:
        if not self._backward:
            raise InputError(f"{name} needs distances(space, goal, backward=True).")
        self._require_one_way_in()

    def _require_one_way_in(self) -> None:
        if self._labels is not self._layered:
            raise InputError(
                "With via or with costs for turning, the next step depends on the way come. Use "
                "path_to."
            )

    def _way_back(self, given: Any) -> Iterator[S]:
        """The states from this one to its source; none if it is out of reach."""
        place = self._space.place(given, "state")
        ends = layers_of(self._layered_space).ends_at(place)
        state = min(ends, key=self._layered.cost) if place in self else NOWHERE
        while state is not NOWHERE:
            yield place_of(state)
            state = self._layered.parent(state)

    @property
    def _cells(self) -> Array | None:
        return self.array if Trait.GRID in self._space.traits else None

    @property
    def _searched_space(self) -> Space:
        """The space as it was when it was searched, with any avoided states as walls."""
        return as_of(self._space, self._version, self._avoided)

    def as_text(self, painter: TextPainter) -> Iterable[str]:
        board = board_of(self._searched_space)
        if board and self._cells is not None:
            return painter.draw_costs(board, self._cells)
        rows = [(printable(state), figure(cost)) for state, cost in self._nearest_first()]
        return table([("state", "cost"), *rows], "<>")

    def as_figure(self) -> Figure:
        base_map = base_map_for(self._searched_space, self._tree(), self._sources)
        if self._cells is None:
            heat = np.full(base_map.size, math.inf)
            heat[base_map.places(self)] = [*map(float, self.values())]
        else:
            heat = self._cells.ravel()
        caption = f"{len(self):,} within reach"
        if not self.complete:
            caption += ", so far"
        sources = base_map.places(self._sources)
        if self._backward:
            drawing = Drawing(base_map, "Cost to the goal", caption, goals=sources, heat=heat)
        else:
            drawing = Drawing(base_map, "Cost from the start", caption, starts=sources, heat=heat)
        return Figure([drawing])

    def as_table(self) -> Iterator[Row]:
        if self._cells is None:
            yield "state", "cost"
            yield from ((state, tidy(cost)) for state, cost in self._nearest_first())
            return
        for number, level in enumerate(self._cells.reshape(-1, *self._cells.shape[-2:])):
            if number > 0:
                yield ()  # a blank row between levels
            yield from map(as_lists, level)

    def as_dict(self) -> dict[str, Any]:
        if self._cells is None:
            costs = [(state, tidy(cost)) for state, cost in self._nearest_first()]
        else:
            costs = as_lists(self._cells)
        return {"complete": self.complete, "distances": costs}

    def as_costs(self) -> CostField:
        """Give the costs that `save` writes as an array or as GeoJSON.

        Returns
        -------
        CostField
            The costs, with the space that they are on.

        Examples
        --------
        >>> import clew
        >>> clew.distances(clew.Grid.from_text("S.")).as_costs().array.tolist()
        [[0.0, 1.0]]
        """
        field = CostField(self._searched_space, self, self.array, self._backward, self._max_cost)
        return field._replace(leaving=self._leaving) if self._space._turns else field

    def as_raster(self) -> Raster:
        """Give the costs that `save` writes as .tif or .asc.

        Returns
        -------
        Raster
            The costs, with the space that they are on.

        Examples
        --------
        >>> import clew
        >>> clew.distances(clew.Grid.from_text("S.")).as_raster().values.tolist()
        [[0.0, 1.0]]
        """
        return Raster(self._searched_space, self._cells)

    def _leaving(self, node: S, toward: S) -> Cost:
        """Among turns, the least cost at which an edge can be begun, with the turn into it."""
        space, tree = self._layered_space, self._layered
        totals = (
            tree.cost(state) + step
            for state in layers_of(space).ends_at(node)
            for to, step in space.steps(state)
            if place_of(to) == toward
        )
        ends = (toward, node) if self._backward else (node, toward)
        return min(totals, default=math.inf) - self._searched_space.exits(ends[0])[ends[1]]

    def _nearest_first(self) -> list[tuple[S, Cost]]:
        return sorted(self.items(), key=lambda item: item[1])

    def _tree(self) -> Iterator[Link]:
        """Each state, after the one that it was reached from."""
        for state in self:
            *_, parent = islice(self._way_back(state), 2)
            yield parent, state


def as_lists(costs: Array) -> list[Any]:
    """Nested lists, with None for what is out of reach."""
    if costs.ndim > 1:
        return [*map(as_lists, costs)]
    return [None if cost == math.inf else tidy(cost) for cost in costs.tolist()]

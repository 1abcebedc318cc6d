"""Holds a space's arrays for the kernels, with what they have worked out about them."""

import numpy as np

from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.stdlib cimport free

from clew.kernels.boards cimport Boards
from clew.kernels.memory cimport address, grown
from clew.kernels.queues cimport NONE


cdef class Graph:
    """Reads the arrays in place. A `twin` of the same size shares its scratch memory."""

    def __init__(self, lattice, edges, two_way, Graph twin=None):
        self.lattice, self.edge_arrays, self.two_way = lattice, edges, two_way
        self.idle_runs = [] if twin is None else twin.idle_runs
        if edges is not None:
            self.size = edges.size
            self.first = <int32_t*>address(edges.first)
            self.targets = <int32_t*>address(edges.targets)
            self.costs = <double*>address(edges.costs)
        if lattice is not None:
            self.lay(lattice)
        self.places, self.headings, self.layered_runs = self.size, 1, {}

    def __dealloc__(self):
        free(self.moves)
        free(self.gaps)

    cdef int lay(self, lattice) except -1:
        cdef Py_ssize_t i, room = 0, gap_room = 0
        cells = lattice.cells
        self.size, self.stride, self.pad = cells.size, cells.shape[1], lattice.pad
        self.rows, self.columns = cells.shape[0] - 2 * self.pad, self.stride - 2 * self.pad
        self.wrap, self.turned = lattice.wrap, lattice.turned
        self.charge = {"entered": ENTERED, "left": LEFT, "mean": MEAN}[lattice.charge]
        if cells.dtype == np.uint8:
            self.codes, self.palette = <uint8_t*>address(cells), <double*>address(lattice.palette)
        else:
            self.fine = <double*>address(cells)
        if lattice.gates is not None:
            self.gates, self.gate_bytes = <uint8_t*>address(lattice.gates), lattice.gates.shape[2]
        self.move_count = len(lattice.moves)
        self.moves = <Move*>grown(NULL, &room, self.move_count, sizeof(Move))
        gap_count = sum([len(move[4]) for move in lattice.moves])
        cdef Gap* gap = <Gap*>grown(NULL, &gap_room, gap_count, sizeof(Gap))
        self.gaps = gap
        for i, (rows, columns, length, gate, gaps) in enumerate(lattice.moves):
            self.moves[i] = Move(self.shift_by((rows, columns)), gate, len(gaps), gap, length)
            for one, other, needed in gaps:
                gap[0] = Gap(self.shift_by(one), self.shift_by(other), needed)
                gap += 1
        return 0

    cdef Shift shift_by(self, offset) except *:
        return Shift(offset[0], offset[1], offset[0] * self.stride + offset[1])

    def edited(self, int32_t node):
        """Take note that a cell's cost has changed."""
        cdef bint now_open = is_open(self, node)
        self.edits += 1
        if self.built_boards is not None:
            self.built_boards.set_cell(node // self.stride, node % self.stride, now_open)
        # Regions stay true until a cell opens that was a wall when they were labelled.
        if self.regions is not None and now_open and not (<uint16_t*>address(self.regions))[node]:
            self.regions = None

    def corner_share(self):
        return self.boards().corner_share()

    def layered(self, layers):
        """The same graph, reading the same arrays, with these layers over it."""
        cdef Graph graph = Graph.__new__(Graph)
        Graph.__init__(graph, self.lattice, None, False)
        graph.edge_arrays, graph.layers = self.edge_arrays, layers
        graph.first, graph.targets, graph.costs = self.first, self.targets, self.costs
        graph.places, graph.turns = self.size, <double*>address(layers.turns)
        graph.headings = 1 if layers.turns is None else len(layers.turns)
        graph.stops, graph.stop_count = <int32_t*>address(layers.stops), len(layers.stops)
        graph.goals, graph.goal_count = <int32_t*>address(layers.goals), len(layers.goals)
        graph.size = self.size * graph.headings * (graph.stop_count + 1) << graph.goal_count
        graph.idle_runs = self.layered_runs.get(graph.size, [])
        self.layered_runs = {graph.size: graph.idle_runs}  # only the last size is kept
        return graph

    cdef Boards boards(self):
        cdef Py_ssize_t edits
        while self.built_boards is None:
            edits, cells = self.edits, self.lattice.cells
            boards = Boards(cells if self.codes else np.isfinite(cells))
            if edits == self.edits:  # NumPy lets other threads run, and one may have edited
                self.built_boards = boards
        return self.built_boards

    cdef (double, double) line_costs(self, double cell_cost) noexcept:
        # What a straight step costs, and a diagonal one.
        cdef double straight = 0, diagonal = 0
        for i in range(self.move_count):
            if self.moves[i].shift.rows and self.moves[i].shift.columns:
                diagonal = cell_cost * self.moves[i].length
            else:
                straight = cell_cost * self.moves[i].length
        return straight, diagonal

    cdef int32_t node_at(self, object cell) noexcept:
        # The node of an open cell that is given as a tuple of two ints, else NONE.
        cdef int too_big
        if type(cell) is not tuple or len(<tuple>cell) != 2:
            return NONE
        first, second = (<tuple>cell)[0], (<tuple>cell)[1]
        if type(first) is not int or type(second) is not int:
            return NONE
        cdef long row = PyLong_AsLongAndOverflow(first, &too_big)  # -1 if it is
        cdef long column = PyLong_AsLongAndOverflow(second, &too_big)
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return NONE
        cdef int32_t node = (row + self.pad) * self.stride + column + self.pad
        return node if is_open(self, node) else NONE

"""A hierarchy over a grid's subgoals, for 8 moves and equal costs (Uras, Koenig, Hernández, 2013).

A best path bends only at the outer corners of walls, its subgoals. Two of them are joined where
every octile-shortest way between them is open and passes no other subgoal.
"""

import numpy as np

from clew.kernels.indexes.contraction import contract
from clew.kernels.layout import Edges

cimport cython
from libc.math cimport M_SQRT2
from libc.stdint cimport int32_t
from libc.stdlib cimport abs

from clew.kernels.containers.boards cimport Board, Boards, can_cut, next_stop, open_at
from clew.kernels.containers.graph cimport Graph
from clew.kernels.indexes.hierarchy cimport BACKWARD, FORWARD, Hierarchy
from clew.kernels.containers.memory cimport address
from clew.kernels.containers.queues cimport NONE, Nodes, append
from clew.kernels.containers.run cimport FOUND, STOPPED, Run, press_on, spent

# Subgoals along a slanting wall all see each other, and are quick to take out for all that.
cdef int MOST_LINKS = 200


@cython.final
cdef class Subgoals(Hierarchy):
    """Finds a way from one start to one goal."""

    cdef Boards boards  # runs stop at walls and at subgoals
    cdef object arrays
    cdef const int32_t* cell_of
    cdef const int32_t* subgoal_at

    def __init__(self, Graph graph, guide, shortcuts, budget):
        """The guide's scale is a straight step. Given no `shortcuts`, it builds them."""
        floor = graph.lattice.floor()
        corners = outer_corners(floor)
        cell_of = np.flatnonzero(corners).astype(np.int32)
        subgoal_at = np.full(graph.size, NONE, np.int32)
        subgoal_at[cell_of] = np.arange(len(cell_of))
        self.graph, self.boards, self.arrays = graph, Boards(floor, corners), (cell_of, subgoal_at)
        self.cell_of, self.subgoal_at = <int32_t*>address(cell_of), <int32_t*>address(subgoal_at)
        if shortcuts is None:
            shortcuts = contract(self.edges(len(cell_of), budget), True, MOST_LINKS, budget)
        Hierarchy.__init__(self, graph, shortcuts, guide)

    cdef object edges(self, int32_t count, budget):
        cdef Run run = Run(0)
        cdef int32_t subgoal, i
        first = np.zeros(count + 1, np.int32)
        cdef int32_t* starts = <int32_t*>address(first)
        run.begin(budget)
        for subgoal in range(count):
            self.in_sight(self.cell_of[subgoal], &run.level)
            starts[subgoal + 1] = run.level.count
            press_on(run, 256)
        targets, costs = np.empty(run.level.count, np.int32), np.empty(run.level.count)
        cdef int32_t* target = <int32_t*>address(targets)
        cdef double* cost = <double*>address(costs)
        for subgoal in range(count):
            for i in range(starts[subgoal], starts[subgoal + 1]):
                target[i] = self.subgoal_at[run.level.items[i]]
                cost[i] = self.octile(self.cell_of[subgoal], run.level.items[i])
        return Edges(first, targets, costs)

    cdef object route(self, Run run):
        return self.lines(run, True)

    cdef int search(self, Run run) except -1 nogil:
        cdef int32_t start = run.starts.items[0], goal = run.goals.items[0]
        cdef Py_ssize_t i
        cdef int status = FOUND
        if spent(run, 1):
            return STOPPED
        run.expanded += 1
        append(&run.trail, start)
        if not self.clear_line(start, goal):
            run.forget()
            self.connect(run, FORWARD, start)
            self.connect(run, BACKWARD, goal)
            status = self.meet(run)
            for i in range(1, run.trail.count):
                run.trail.items[i] = self.cell_of[run.trail.items[i]]
        append(&run.trail, goal)
        if status != FOUND:
            run.trail.count = 0
        return status

    cdef double rest(self, Run run, int side, int32_t node) noexcept nogil:
        cdef int32_t end = run.starts.items[0] if side else run.goals.items[0]
        return self.octile(self.cell_of[self.by_rank[node]], end)

    cdef int connect(self, Run run, int side, int32_t cell) except -1 nogil:
        cdef Py_ssize_t i
        cdef int32_t seen
        if self.subgoal_at[cell] != NONE:
            return self.seed(run, side, self.subgoal_at[cell], 0)
        self.in_sight(cell, &run.level)
        for i in range(run.level.count):
            seen = run.level.items[i]
            self.seed(run, side, self.subgoal_at[seen], self.octile(cell, seen))
        run.level.count = 0
        return 0

    cdef int in_sight(self, int32_t cell, Nodes* found) except -1 nogil:
        # Add the subgoals joined to a cell. Going down each diagonal, a run counts only as far
        # as all the runs before it got, since beyond that some way there is blocked.
        cdef const Board* rows = &self.boards.rows
        cdef int32_t stride = self.graph.stride, row, column, wide, tall
        cdef int32_t across[3]
        cdef int32_t along[3]
        cdef int down, right
        for right in range(-1, 2, 2):
            across[1 + right] = self.look(cell, 0, right, stride, found)
            along[1 + right] = self.look(cell, right, 0, rows.lines, found)
        for down in range(-1, 2, 2):
            for right in range(-1, 2, 2):
                row, column = cell // stride, cell % stride
                wide, tall = across[1 + right], along[1 + down]
                while can_cut(rows, row, column, down, right):
                    row, column = row + down, column + right
                    if stop_at(rows, row, column):
                        append(found, row * stride + column)
                        break
                    wide = self.look(row * stride + column, 0, right, wide, found)
                    tall = self.look(row * stride + column, down, 0, tall, found)
        return 0

    cdef inline int32_t look(
        self, int32_t cell, int down, int right, int32_t reach, Nodes* found
    ) except -1 nogil:
        # Add the subgoal that ends a run, if it is within reach. Gives the reach that is left.
        cdef const Board* board = &self.boards.rows if right else &self.boards.columns
        cdef int32_t stride = self.graph.stride
        cdef int32_t line = cell // stride if right else cell % stride
        cdef int32_t at = cell % stride if right else cell // stride
        cdef int32_t stop = next_stop(board, line, at, down + right)
        if abs(stop - at) <= reach and open_at(board, line, stop):
            append(found, cell + (stop - at) * (1 if right else stride))
        return min(reach, abs(stop - at) - 1)

    cdef bint clear_line(self, int32_t start, int32_t goal) noexcept nogil:
        cdef int32_t stride = self.graph.stride, row = start // stride, column = start % stride
        cdef int down, right
        while row * stride + column != goal:
            down = <int>(goal // stride > row) - <int>(goal // stride < row)
            right = <int>(goal % stride > column) - <int>(goal % stride < column)
            if not can_cut(&self.boards.rows, row, column, down, right):
                return False
            row, column = row + down, column + right
        return True

    cdef inline double octile(self, int32_t a, int32_t b) noexcept nogil:
        cdef int32_t rows = abs(a // self.graph.stride - b // self.graph.stride)
        cdef int32_t columns = abs(a % self.graph.stride - b % self.graph.stride)
        return abs(rows - columns) + M_SQRT2 * min(rows, columns)


cdef inline bint stop_at(const Board* board, int32_t line, int32_t at) noexcept nogil:
    return board.words[line * board.width + (at >> 6)].ahead >> (at & 63) & 1


cdef object outer_corners(floor):
    """The open cells that have a wall at a corner, and none on the two sides beside it."""
    corners = np.zeros_like(floor)
    for down in (-1, 1):
        beside = np.roll(floor, down, 0)
        for right in (-1, 1):
            corners |= floor & beside & np.roll(floor, right, 1) & ~np.roll(beside, right, 1)
    return corners

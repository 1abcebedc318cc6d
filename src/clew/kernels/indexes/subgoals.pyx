"""Answers queries on a grid by a hierarchy over its subgoals."""

import numpy as np

cimport cython
from libc.stdint cimport int32_t

from clew.kernels.containers.graph cimport Graph
from clew.kernels.containers.memory cimport address, prefetch
from clew.kernels.containers.queues cimport NONE, append
from clew.kernels.containers.run cimport FOUND, STOPPED, Run, spent
from clew.kernels.indexes.hierarchy cimport BACKWARD, FORWARD, Hierarchy, Spot
from clew.kernels.indexes.sight cimport Sight, octile
from clew.kernels.searches.guide cimport LANDMARK_COLUMNS, aim_at, marks_of


@cython.final
cdef class Subgoals(Hierarchy):
    """Finds a way from one start to one goal. The guide's scale is a straight step."""

    cdef Sight sight
    cdef object arrays
    cdef const int32_t* cell_of
    cdef const int32_t* rank_at

    def __init__(self, Graph graph, guide, shortcuts):
        self.sight = Sight(graph)
        cells = self.sight.cells
        Hierarchy.__init__(self, graph, shortcuts, guide, cells)
        spots = np.column_stack(np.divmod(cells[self.by_rank_array], graph.stride))
        rank_at = np.full(graph.size, NONE, np.int32)
        rank_at[cells] = shortcuts.rank
        self.arrays, self.spots = (spots, rank_at), <Spot*>address(spots)
        self.cell_of, self.rank_at = <int32_t*>address(cells), <int32_t*>address(rank_at)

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
        prefetch(marks_of(&self.guide, start))
        prefetch(marks_of(&self.guide, goal))
        if not self.sight.clear_line(start, goal):
            run.forget()
            aim_at(run, FORWARD, goal, self.graph.stride)
            aim_at(run, BACKWARD, start, self.graph.stride)
            self.connect(run, FORWARD, start)
            self.connect(run, BACKWARD, goal)
            status = self.meet(run)
            for i in range(1, run.trail.count):
                run.trail.items[i] = self.cell_of[run.trail.items[i]]
        append(&run.trail, goal)
        if status != FOUND:
            run.trail.count = 0
        return status

    cdef int connect(self, Run run, int side, int32_t cell) except -1 nogil:
        # The ranks are all fetched first, so that the memory reads overlap.
        cdef int32_t row = run.aims[1 - side][0], column = run.aims[1 - side][1]
        cdef Py_ssize_t i
        cdef Spot spot
        if self.rank_at[cell] != NONE:
            return self.seed(run, side, self.rank_at[cell], 0)
        self.sight.look_round(row, column, &run.level)
        cdef int32_t* seen = run.level.items
        for i in range(run.level.count // 2):
            seen[i] = self.rank_at[seen[2 * i] * self.graph.stride + seen[2 * i + 1]]
            prefetch(self.marks + <Py_ssize_t>seen[i] * LANDMARK_COLUMNS)
            prefetch(self.spots + seen[i])
        for i in range(run.level.count // 2):
            spot = self.spots[seen[i]]
            self.seed(run, side, seen[i], octile(spot.row - row, spot.column - column))
        run.level.count = 0
        return 0

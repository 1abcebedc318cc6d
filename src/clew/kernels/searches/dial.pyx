"""Dial's algorithm: Dijkstra with one bucket for each whole cost.

It serves lattices with no gates, gaps, wrap or portals, whose steps all have length 1 and
pay 1 to 255 for the cell entered. Every way into a cell then pays the same, so the first way
found is the best. A cell is marked once, with its cost plus the run's `mark_base`, and needs no
parent. The marks of earlier searches are below that base.
"""

import numpy as np

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint8_t, uint32_t

from clew.kernels.searches.finder cimport Finder
from clew.kernels.containers.bands cimport bands_next, bands_open, bands_push
from clew.kernels.containers.graph cimport Graph
from clew.kernels.containers.memory cimport address
from clew.kernels.containers.queues cimport NONE, Nodes, append, reserve, reverse
from clew.kernels.containers.run cimport FOUND, NO_PATH, STOPPED, Run, is_goal, spent


@cython.final
cdef class Dial(Finder):
    """No path may cost 2**31 or more."""

    cdef uint8_t prices[256]  # by code; 0 for a wall
    cdef int64_t dearest

    def __init__(self, Graph graph, double dearest_step):
        Finder.__init__(self, "dijkstra", graph)
        self.dearest = <int64_t>dearest_step
        for code in range(256):
            self.prices[code] = <uint8_t>graph.palette[code] if graph.palette[code] < 256 else 0

    cdef int search(self, Run run) except -1 nogil:
        cdef uint32_t* marks = fresh_marks(run)
        cdef uint32_t mark
        cdef int64_t last_wave = INT64_MAX
        cdef Py_ssize_t i, count
        cdef int32_t goal = NONE
        cdef Nodes* bucket
        # Two cells that lead to a third must come in the order of their costs: twice the skew.
        bands_open(
            &run.bands, self.graph.size, self.graph.stride, 2 * <int64_t>self.graph.reach,
            self.dearest,
        )
        for i in range(run.starts.count):
            marks[run.starts.items[i]] = run.mark_base
            bands_push(&run.bands, 0, run.starts.items[i])

        while True:
            bucket = bands_next(&run.bands, last_wave)
            if not bucket:
                return NO_PATH if goal == NONE else self.descend(run, goal)
            mark = run.mark_base + run.bands.wave
            run.mark_top = max(run.mark_top, <int64_t>mark + 255)
            if spent(run, bucket.count * self.graph.move_count):
                return STOPPED
            count = min(bucket.count, run.limit - run.expanded)
            for i in range(count if run.goals.count else 0):
                if is_goal(run, bucket.items[i]):
                    goal, last_wave = bucket.items[i], run.bands.wave - 1
                    count, bucket.count = i + 1, 0
                    break
            run.expanded += count
            if count < bucket.count:
                return STOPPED
            for i in range(self.graph.move_count):
                self.spread(run, bucket, mark, self.graph.moves[i].shift.offset)
            bucket.count = 0

    cdef inline int spread(
        self, Run run, const Nodes* bucket, uint32_t mark, int32_t offset
    ) except -1 nogil:
        # Make one move from every cell in a bucket. Whether a cell is new is a coin toss that
        # the processor cannot predict, so new cells are sifted out with no branch.
        cdef uint32_t* marks = run.marks
        cdef const uint8_t* codes = self.graph.codes
        cdef const int32_t* cells = bucket.items
        cdef Py_ssize_t i, found = 0, count = bucket.count
        cdef uint32_t price, base = run.mark_base
        reserve(&run.level, count)
        cdef int32_t* new = run.level.items
        for i in range(count):
            new[found] = cells[i] + offset
            found += marks[cells[i] + offset] < base
        for i in range(found):
            price = self.prices[codes[new[i]]]
            if price:
                marks[new[i]] = mark + price
                bands_push(&run.bands, mark - base + price, new[i])
        return 0

    cdef inline int32_t parent(self, Run run, int32_t cell) noexcept nogil:
        # A cell was first reached from the neighbour with the lowest mark. Subtracting the base
        # wraps stale marks round to the top, so they never win.
        cdef uint32_t each, lowest = run.marks[cell] - <uint32_t>run.mark_base
        cdef int32_t i, before, best = NONE
        for i in range(self.graph.move_count):
            before = cell - self.graph.moves[i].shift.offset
            each = run.marks[before] - <uint32_t>run.mark_base
            best = before if each < lowest else best
            lowest = min(lowest, each)
        return best

    cdef int descend(self, Run run, int32_t cell) except -1 nogil:
        run.cost = run.marks[cell] - run.mark_base
        while cell != NONE:
            append(&run.trail, cell)
            cell = self.parent(run, cell)
        reverse(&run.trail)
        return FOUND

    cdef int export(self, Run run, double* costs, int32_t* parents) except -1 nogil:
        cdef int32_t cell
        cdef int64_t cost
        for cell in range(self.graph.size):
            spent(run, 1)  # only to hear Ctrl-C
            cost = run.marks[cell] - run.mark_base
            costs[cell] = cost if cost >= 0 else INFINITY
            parents[cell] = self.parent(run, cell) if cost >= 0 else NONE
        return 0


cdef uint32_t* fresh_marks(Run run) except NULL nogil:
    if run.marks == NULL or run.mark_top >= INT32_MAX:
        with gil:
            run.mark_array = np.zeros(run.size, np.uint32)
            run.marks, run.mark_top = <uint32_t*>address(run.mark_array), 0
    run.mark_base = run.mark_top = run.mark_top + 1
    return run.marks

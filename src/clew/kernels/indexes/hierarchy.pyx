"""Answers queries on a contraction hierarchy: climb from both ends, and meet at the top.

The search from the goal ends where it enters the core. The search from the start crosses the
core as A*, so it needs a good estimate.

A node of rank r has two labels side by side: 2r from the start, and 2r + 1 from the goal.
"""

import numpy as np

from clew.kernels.layout import LINK

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from clew.kernels.searches.finder cimport Finder
from clew.kernels.searches.guide cimport estimate
from clew.kernels.containers.memory cimport address, copied, prefetch
from clew.kernels.containers.queues cimport NONE, Entry, Heap, append, heap_pop, heap_push, reverse
from clew.kernels.containers.run cimport (
    FOUND, NO_PATH, STOPPED, Run, press_on, reach, reached, spent,
)
from clew.kernels.containers.ties cimport cheaper


cdef class Hierarchy(Finder):
    def __init__(self, graph, shortcuts, guide=None):
        Finder.__init__(self, "hierarchy", graph, guide)
        count = len(shortcuts.rank)
        by_rank = np.argsort(shortcuts.rank).astype(np.int32)
        self.shortcuts, self.by_rank_array = shortcuts, by_rank
        self.idle_runs, self.label_count = [], 2 * count
        self.rank, self.by_rank = <int32_t*>address(shortcuts.rank), <int32_t*>address(by_rank)
        self.core_from = count - shortcuts.core
        self.parts = <int32_t*>address(shortcuts.parts)
        for side in range(2):
            self.first[side] = <int32_t*>address(shortcuts.first[side])
            self.links[side] = <Link*>address(shortcuts.links[side])

    cdef int search(self, Run run) except -1 nogil:
        cdef Py_ssize_t i
        run.forget()
        for i in range(run.starts.count):
            self.seed(run, FORWARD, run.starts.items[i], 0)
        for i in range(run.goals.count):
            self.seed(run, BACKWARD, run.goals.items[i], 0)
        cdef int status = self.meet(run)
        cut_loops(run)
        return status

    cdef int seed(self, Run run, int side, int32_t node, double cost) except -1 nogil:
        reach(run, 2 * self.rank[node] + side, NONE, cost)
        cdef double key = cost + self.rest(run, side, self.rank[node])
        return heap_push(&run.back_heap if side else &run.heap, key, cost, self.rank[node])

    cdef double rest(self, Run run, int side, int32_t node) noexcept nogil:
        # A lower bound on the cost from a node, given by rank, to the far end.
        return 0 if side else estimate(&self.guide, self.by_rank[node], run)

    cdef int meet(self, Run run) except -1 nogil:
        # Search from the seeds, and add the nodes of the best way to the trail.
        cdef double cost, key, best = INFINITY
        cdef int32_t i, node, label, top = NONE
        cdef int side
        cdef Heap* heap
        cdef Entry entry
        while min(lowest(&run.heap), lowest(&run.back_heap)) < best:
            side = lowest(&run.back_heap) < lowest(&run.heap)
            heap = &run.back_heap if side else &run.heap
            entry = heap_pop(heap)
            label = 2 * entry.node + side
            if entry.cost > run.labels[label].cost:
                continue
            if spent(run, 16):
                return STOPPED
            run.expanded += 1
            if reached(run, label ^ 1) and entry.cost + run.labels[label ^ 1].cost < best:
                best, top = entry.cost + run.labels[label ^ 1].cost, entry.node
            if entry.node >= self.core_from:
                if side == BACKWARD:
                    continue
            elif self.stalled(run, side, entry.node, entry.cost):
                continue
            for i in range(self.first[side][entry.node], self.first[side][entry.node + 1]):
                node, cost = self.links[side][i].node, entry.cost + self.links[side][i].cost
                label = 2 * node + side
                if not reached(run, label) or cheaper(cost, run.labels[label].cost):
                    key = cost + self.rest(run, side, node)
                    if key < best:
                        reach(run, label, entry.node, cost)
                        heap_push(heap, key, cost, node)
                        prefetch(self.links[side] + self.first[side][node])
        if top == NONE:
            return NO_PATH
        run.cost = best
        return self.unpack(run, top)

    def buckets(self, goals, budget):
        """For each rank, the goals that lie below it (Knopp and others, 2007), as in Edges."""
        cdef Run run = self.borrow(budget)
        cdef Py_ssize_t i
        cdef int32_t node
        cdef Link* entry
        ranks, entries = [], []
        for column, node in enumerate(goals):
            with nogil:
                self.climb(run, BACKWARD, node)
            ranks.append(copied(run.level.items, run.level.count, np.int32))
            entries.append(np.empty(run.level.count, LINK))
            entry = <Link*>address(entries[column])
            for i in range(run.level.count):
                entry[i] = Link(column, 0, run.labels[2 * run.level.items[i] + BACKWARD].cost)
        self.idle_runs.append(run)
        ranks = np.concatenate(ranks)
        first = np.append(0, np.bincount(ranks, minlength=len(self.by_rank_array)).cumsum())
        return first, np.concatenate(entries)[np.argsort(ranks, kind="stable")]

    def row(self, int32_t start, buckets, costs, budget):
        """Lower `costs` to those from a start to each goal of the buckets."""
        cdef Run run = self.borrow(budget)
        cdef const int64_t* first = <int64_t*>address(buckets[0])
        cdef const Link* entries = <Link*>address(buckets[1])
        cdef double* out = <double*>address(costs)
        cdef Py_ssize_t i, j
        cdef int32_t top
        cdef double cost
        with nogil:
            self.climb(run, FORWARD, start)
            for i in range(run.level.count):
                top = run.level.items[i]
                cost = run.labels[2 * top].cost
                for j in range(first[top], first[top + 1]):
                    out[entries[j].node] = min(out[entries[j].node], cost + entries[j].cost)
        self.idle_runs.append(run)

    cdef int climb(self, Run run, int side, int32_t node) except -1 nogil:
        # List in `level` the ranks at which a best way from or to this node may be at its top.
        cdef Entry entry
        cdef double cost
        cdef int32_t i, label
        run.forget()
        reach(run, 2 * self.rank[node] + side, NONE, 0)
        heap_push(&run.heap, 0, 0, self.rank[node])
        while run.heap.count:
            entry = heap_pop(&run.heap)
            if entry.cost > run.labels[2 * entry.node + side].cost:
                continue
            press_on(run, 16)
            if entry.node < self.core_from and self.stalled(run, side, entry.node, entry.cost):
                continue
            append(&run.level, entry.node)
            if entry.node >= self.core_from and side == BACKWARD:
                continue
            for i in range(self.first[side][entry.node], self.first[side][entry.node + 1]):
                node, cost = self.links[side][i].node, entry.cost + self.links[side][i].cost
                label = 2 * node + side
                if not reached(run, label) or cheaper(cost, run.labels[label].cost):
                    reach(run, label, entry.node, cost)
                    heap_push(&run.heap, cost, cost, node)
        return 0

    cdef bint stalled(self, Run run, int side, int32_t node, double cost) noexcept nogil:
        # If coming down from a higher node is cheaper, no best way climbs through this one.
        cdef const Link* links = self.links[1 - side]
        cdef int32_t i, label
        for i in range(self.first[1 - side][node], self.first[1 - side][node + 1]):
            label = 2 * links[i].node + side
            if reached(run, label) and cheaper(run.labels[label].cost + links[i].cost, cost):
                return True
        return False

    cdef int32_t arc_between(self, int side, int32_t low, int32_t high) noexcept nogil:
        cdef const Link* link = self.links[side] + self.first[side][low]
        while link.node != high:
            link += 1
        return link.arc

    cdef int unpack(self, Run run, int32_t top) except -1 nogil:
        # List the arcs, then split every shortcut in two, round after round, until only edges
        # remain. Going by rounds lets the memory reads of one round overlap.
        cdef int32_t node = top, arc, parent, first, second
        cdef Py_ssize_t i
        cdef bint split = True
        while run.labels[2 * node].parent != NONE:
            parent = run.labels[2 * node].parent
            append(&run.level, self.arc_between(FORWARD, parent, node))
            node = parent
        reverse(&run.level)
        append(&run.trail, self.by_rank[node])
        node = top
        while run.labels[2 * node + 1].parent != NONE:
            parent = run.labels[2 * node + 1].parent
            append(&run.level, self.arc_between(BACKWARD, parent, node) ^ 1)
            node = parent

        while split:  # an edge stays in the list as ~head
            split, run.next_level.count = False, 0
            for i in range(run.level.count):
                arc = run.level.items[i]
                if arc < 0:
                    append(&run.next_level, arc)
                    continue
                first, second = self.parts[arc & ~1], self.parts[arc | 1]
                if first < 0:
                    append(&run.next_level, first if arc & 1 else ~second)
                    continue
                prefetch(self.parts + first)
                prefetch(self.parts + second)
                append(&run.next_level, second ^ 1 if arc & 1 else first)
                append(&run.next_level, first ^ 1 if arc & 1 else second)
                split = True
            run.level, run.next_level = run.next_level, run.level
        for i in range(run.level.count):
            append(&run.trail, ~run.level.items[i])
        return FOUND


cdef inline double lowest(const Heap* heap) noexcept nogil:
    return heap.items[0].key if heap.count else INFINITY


cdef int cut_loops(Run run) except -1 nogil:
    # Two shortcuts may overlap along free edges. A label's parent holds its place in the trail.
    cdef int32_t* trail = run.trail.items
    cdef int32_t i, node, count = 0
    run.forget()
    for i in range(run.trail.count):
        node = trail[i]
        if reached(run, node) and run.labels[node].parent < count:
            if trail[run.labels[node].parent] == node:
                count = run.labels[node].parent
        reach(run, node, count, 0)
        trail[count] = node
        count += 1
    run.trail.count = count
    return 0

"""Owns a search's scratch memory, which later searches use again without clearing it."""

import numpy as np

from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport perf_counter
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, INT64_MAX, UINT16_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free

from clew.kernels.containers.memory cimport uint8s, uint32s, zeroed
from clew.kernels.containers.queues cimport append

cdef enum:
    WORK_BETWEEN_POLLS = 16384

# Taking the GIL can mean waiting for another thread, so it is done by the clock, and seldom.
cdef double SECONDS_BETWEEN_SIGNAL_CHECKS = 0.04


cdef class Run:
    def __init__(self, size):
        self.size = size
        self.now = UINT16_MAX

    def __dealloc__(self):
        free(self.steps.items)
        free(self.ordered.items)
        free(self.buckets.slots)
        free(self.buckets.beyond.items)
        free(self.level.items)
        free(self.next_level.items)
        free(self.starts.items)
        free(self.goals.items)
        free(self.goal_places.items)
        free(self.path.items)
        free(self.avoided_places.items)
        free(self.avoided_flags)
        free(self.masks)
        free(self.jump_points)
        free(self.exits)
        for i in range(2):
            free(self.heaps[i].items)
            free(self.core_entries[i].items)
        for i in range(self.bands.room):
            free(self.bands.buckets[i].items)
        free(self.bands.buckets)

    cdef int begin(self, budget) except -1:
        self.starts.count = self.goals.count = self.path.count = 0
        self.goal_places.count = self.expanded = self.work = 0
        cdef double limit = INFINITY
        self.max_cost, self.deadline, self.stop = INFINITY, INFINITY, None
        if budget is not None:
            limit, self.max_cost = budget.limit, budget.max_cost
            self.deadline, self.stop = budget.deadline, budget.stop
        self.limit = <int64_t>limit if limit < 1e18 else INT64_MAX
        if self.stop is not None and self.stop.is_set():  # a short search meets no pulse
            self.deadline = -INFINITY
        self.next_poll = WORK_BETWEEN_POLLS if self.deadline == INFINITY else 0
        self.next_signal_check = 0
        return 0

    cdef int begin_next(self, int32_t start, int32_t goal, int64_t limit) except -1 nogil:
        # Another search on the same budget.
        self.starts.count = self.goals.count = self.path.count = self.expanded = 0
        self.limit = limit
        if self.deadline < INFINITY:
            self.next_poll = 0
        append(&self.starts, start)
        return append(&self.goals, goal)

    cdef int avoid(self, places, Py_ssize_t place_count) except -1:
        # Make some places walls until `end`. A run that meets an exception is never used again.
        cdef int32_t place
        if not self.avoided_flags:
            self.avoided_flags = <uint8_t*>zeroed(place_count, 1)
        self.avoided = self.avoided_flags
        for place in places:
            if not 0 <= place < place_count:
                raise IndexError(f"a kernel was told to avoid {place}, which is not in its graph")
            append(&self.avoided_places, place)
            self.avoided[place] = True
        return 0

    cdef void end(self) noexcept:
        cdef Py_ssize_t i
        for i in range(self.avoided_places.count):
            self.avoided_flags[self.avoided_places.items[i]] = False
        self.avoided_places.count = 0
        self.avoided, self.start_costs = NULL, NULL

    cdef int reset(self) except -1 nogil:
        # Make every label stale, and empty the queues.
        if self.now >= UINT16_MAX - 2:
            with gil:  # the system zeroes each page when it is first touched, and not before
                self.label_array = np.zeros(self.size * sizeof(Label), np.uint8)
                self.labels = <Label*>uint8s(self.label_array, self.size * sizeof(Label))
            self.now = 0
        self.now += 2
        self.ordered.count = self.ordered.pushed = 0
        self.level.count = self.next_level.count = 0
        for side in range(2):
            self.heaps[side].count = self.core_entries[side].count = 0
        return 0

    cdef uint32_t* fresh_distances(self) except NULL nogil:
        # A number for each node, all below `distance_base`. Raise `distance_top` to any written.
        if self.distances == NULL or self.distance_top >= INT32_MAX:
            with gil:
                self.distance_array = np.zeros(self.size, np.uint32)
                self.distances, self.distance_top = uint32s(self.distance_array, self.size), 0
        self.distance_base = self.distance_top = self.distance_top + 1
        return self.distances

    cdef int poll(self) except -1 nogil:
        # Read the clock, and now and then hear Ctrl-C and the caller's signal to stop.
        cdef double time = perf_counter()
        self.next_poll = self.work + WORK_BETWEEN_POLLS
        if not self.next_signal_check:
            self.next_signal_check = time + SECONDS_BETWEEN_SIGNAL_CHECKS
        elif time >= self.next_signal_check:
            self.next_signal_check = time + SECONDS_BETWEEN_SIGNAL_CHECKS
            with gil:
                PyErr_CheckSignals()
                if self.stop is not None and self.stop.is_set():
                    self.deadline = -INFINITY
        if time < self.deadline:
            return False
        self.limit = 0  # so that `must_stop` stays true, whoever asks next
        return True

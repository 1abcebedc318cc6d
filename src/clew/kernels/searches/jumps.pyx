"""Jump point search on bit boards, for plain walls and equal costs, with 8 moves or 4.

Of all the equally short ways across open ground it keeps the one that sweeps first and runs
second. With 8 moves a sweep is diagonal, and runs branch off it along rows and columns; with 4
it goes along a column, and runs branch off along rows. Only the cells where a run passes the end
of a wall enter the queue (Harabor and Grastien, 2014).
"""

cimport cython
from libc.math cimport INFINITY, M_SQRT2
from libc.stdint cimport int32_t
from libc.stdlib cimport abs

from clew.kernels.containers.boards cimport Board, Boards, can_cut, next_stop, open_at
from clew.kernels.searches.finder cimport Finder
from clew.kernels.containers.graph cimport Graph
from clew.kernels.searches.guide cimport landmark_bound
from clew.kernels.containers.queues cimport (
    NONE, Slot, buckets_advance, buckets_open, buckets_push, buckets_take, heap_push,
)
from clew.kernels.containers.run cimport (
    NO_PATH, STOPPED, Run, arrive, close, closed, reach, reached, spent,
)
from clew.kernels.containers.ties cimport cheaper


cdef struct Place:
    int32_t row, column
    double cost  # in cells, from the start


cdef struct Jump:
    Board rows, columns
    int32_t stride, parent, goal, goal_row, goal_column
    double saving  # what a diagonal step saves on two straight ones
    double leash  # no path that costs more is followed


@cython.final
cdef class Jumps(Finder):
    """Finds one goal. The guide's scale is a straight step, and its landmarks count in cells."""

    cdef Boards boards
    cdef bint eight

    def __init__(self, Graph graph, guide):
        self.eight = graph.move_count == 8
        Finder.__init__(self, "jps" if self.eight else "jps4", graph, guide)
        self.boards = graph.boards()

    cdef object route(self, Run run):
        return self.lines(run)

    cdef int search(self, Run run) except -1 nogil:
        cdef int32_t node, stride = self.graph.stride, goal = run.goals.items[0]
        cdef Jump jump = Jump(
            self.boards.rows, self.boards.columns, stride, NONE, goal, goal // stride,
            goal % stride, 2 - M_SQRT2 if self.eight else 0, INFINITY,
        )
        cdef double nearest = INFINITY
        cdef Py_ssize_t i
        cdef int status
        for i in range(run.starts.count):
            node = run.starts.items[i]
            nearest = min(nearest, self.rest(&jump, node // stride, node % stride))
        # One sweep may cross the whole map, so a near goal is first sought on a short leash.
        jump.leash = 1.5 * nearest + 4
        while 8 * jump.leash < max(self.graph.axes.extents[0], self.graph.axes.extents[1]):
            status = self.search_within(run, &jump)
            if status != NO_PATH:
                return status
            jump.leash *= 4
        jump.leash = INFINITY
        return self.search_within(run, &jump)

    cdef int search_within(self, Run run, Jump* jump) except -1 nogil:
        cdef int32_t node
        cdef double rest, best = INFINITY
        cdef Py_ssize_t i
        cdef Slot slot
        run.forget()
        buckets_open(&run.buckets, 0.25)
        for i in range(run.starts.count):
            node = run.starts.items[i]
            rest = self.rest(jump, node // jump.stride, node % jump.stride)
            reach(run, node, NONE, 0)
            heap_push(&run.buckets.beyond, rest, 0, node)

        while best == INFINITY and buckets_advance(&run.buckets):
            while buckets_take(&run.buckets, &slot):
                if closed(run, slot.node) or slot.key > jump.leash or not cheaper(slot.key, best):
                    continue
                if spent(run, 8):
                    return STOPPED
                close(run, slot.node)
                if slot.node == jump.goal:
                    best = run.labels[slot.node].cost
                else:
                    self.expand(run, jump, slot.node)
        return NO_PATH if best == INFINITY else arrive(run, jump.goal)

    cdef inline int expand(self, Run run, Jump* jump, int32_t node) except -1 nogil:
        cdef Place here = Place(node // jump.stride, node % jump.stride, run.labels[node].cost)
        cdef int32_t parent = run.labels[node].parent
        cdef int32_t rows = here.row - parent // jump.stride
        cdef int32_t columns = here.column - parent % jump.stride
        cdef int way, side
        jump.parent = node
        if parent == NONE:
            for way in range(-1, 2, 2):
                self.run_row(run, jump, here, way)
                self.turn_off_row(run, jump, here, way, 1)
                if self.eight:
                    self.sweep_diagonal(run, jump, here, way, -1)
        elif not self.eight or abs(columns) > abs(rows):  # every jump point ends a run
            way = 1 if columns > 0 else -1
            self.run_row(run, jump, here, way)
            for side in range(-1, 2, 2):
                if wall_ends(&jump.rows, here.row + side, here.column, way):
                    self.turn_off_row(run, jump, here, side, way)
        else:
            way = 1 if rows > 0 else -1
            self.run_column(run, jump, here, way)
            for side in range(-1, 2, 2):
                if wall_ends(&jump.columns, here.column + side, here.row, way):
                    self.run_row(run, jump, here, side)
                    self.sweep_diagonal(run, jump, here, way, side)
        return 0

    cdef inline int turn_off_row(
        self, Run run, const Jump* jump, Place here, int down, int right
    ) except -1 nogil:
        if not self.eight:
            return self.sweep_column(run, jump, here, down)
        self.run_column(run, jump, here, down)
        return self.sweep_diagonal(run, jump, here, down, right)

    cdef inline int sweep_diagonal(
        self, Run run, const Jump* jump, Place here, int down, int right
    ) except -1 nogil:
        while here.cost < jump.leash and can_cut(&jump.rows, here.row, here.column, down, right):
            here = Place(here.row + down, here.column + right, here.cost + M_SQRT2)
            if here.row == jump.goal_row and here.column == jump.goal_column:
                return self.offer(run, jump, here)
            self.run_row(run, jump, here, right)
            self.run_column(run, jump, here, down)
            run.work += 8
        return 0

    cdef inline int sweep_column(
        self, Run run, const Jump* jump, Place here, int down
    ) except -1 nogil:
        while here.cost < jump.leash and open_at(&jump.rows, here.row + down, here.column):
            here = Place(here.row + down, here.column, here.cost + 1)
            if here.row == jump.goal_row and here.column == jump.goal_column:
                return self.offer(run, jump, here)
            self.run_row(run, jump, here, -1)
            self.run_row(run, jump, here, 1)
            run.work += 8
        return 0

    cdef inline int run_row(self, Run run, const Jump* jump, Place here, int way) except -1 nogil:
        cdef int32_t stop = next_stop(&jump.rows, here.row, here.column, way)
        if here.row == jump.goal_row and passes(here.column, stop, jump.goal_column, way):
            stop = jump.goal_column
        elif not open_at(&jump.rows, here.row, stop):
            return 0
        return self.offer(run, jump, Place(here.row, stop, here.cost + abs(stop - here.column)))

    cdef inline int run_column(
        self, Run run, const Jump* jump, Place here, int way
    ) except -1 nogil:
        cdef int32_t stop = next_stop(&jump.columns, here.column, here.row, way)
        if here.column == jump.goal_column and passes(here.row, stop, jump.goal_row, way):
            stop = jump.goal_row
        elif not open_at(&jump.columns, here.column, stop):
            return 0
        return self.offer(run, jump, Place(stop, here.column, here.cost + abs(stop - here.row)))

    cdef inline int offer(self, Run run, const Jump* jump, Place place) except -1 nogil:
        cdef int32_t node = place.row * jump.stride + place.column
        if reached(run, node) and not cheaper(place.cost, run.labels[node].cost):
            return 0
        reach(run, node, jump.parent, place.cost)
        return buckets_push(
            &run.buckets, place.cost + self.rest(jump, place.row, place.column), node
        )

    cdef inline double rest(self, const Jump* jump, int32_t row, int32_t column) noexcept nogil:
        cdef int32_t rows = abs(row - jump.goal_row), columns = abs(column - jump.goal_column)
        cdef double bound = rows + columns - jump.saving * min(rows, columns)
        if self.guide.landmarks:
            return max(bound, landmark_bound(&self.guide, row * jump.stride + column, jump.goal))
        return bound


cdef inline bint wall_ends(const Board* board, int32_t line, int32_t at, int way) noexcept nogil:
    return open_at(board, line, at) and not open_at(board, line, at - way)


cdef inline bint passes(int32_t start, int32_t stop, int32_t goal, int way) noexcept nogil:
    return 0 < (goal - start) * way <= (stop - start) * way

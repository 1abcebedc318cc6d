# Estimates of the cost to a goal: the twin of clew.spaces.grid.estimates, and landmarks.

from libc.math cimport INFINITY, M_SQRT2, sqrt
from libc.stdint cimport INT32_MAX, int32_t, uint32_t
from libc.stdlib cimport abs

from clew.kernels.containers.graph cimport Axes, Graph
from clew.kernels.containers.memory cimport address
from clew.kernels.containers.queues cimport Nodes, append
from clew.kernels.containers.run cimport Run


cdef enum:
    LANDMARK_COLUMNS = 16  # one line of the processor's cache


cdef enum Metric:
    ZERO, MANHATTAN, OCTILE, CHEBYSHEV, EUCLIDEAN, SQUARED, HEX


cdef struct Guide:
    Metric metric
    double scale, toll, unit
    Axes axes
    uint32_t cells
    bint seeks_portals
    Nodes portals
    const int32_t* landmarks
    int32_t slack
    bint simple  # two axes, one layer, no wrap and no portals


cdef inline int read_guide(Guide* guide, given, Graph graph) except -1:
    names = "zero", "manhattan", "octile", "chebyshev", "euclidean", "squared", "hex"
    guide.metric = <Metric><int>names.index(given.metric)
    guide.scale, guide.toll = given.scale, given.toll
    guide.axes, guide.cells, guide.seeks_portals = graph.axes, graph.places, given.seeks_portals
    for portal in given.portals:
        append(&guide.portals, portal)
    if given.landmarks is not None:
        guide.landmarks = <int32_t*>address(given.landmarks.table)
        guide.unit, guide.slack = given.landmarks.unit, given.landmarks.slack
    guide.simple = graph.axes.count == 2 and not graph.axes.wrap and not given.portals
    guide.simple &= graph.size == graph.places and guide.metric != ZERO
    return 0


cdef inline int32_t hexes(
    const Axes* axes, int32_t row, int32_t column, int32_t to_row, int32_t to_column
) noexcept nogil:
    cdef int32_t rows = row - to_row, columns = column - to_column
    if axes.staggered == 0:
        columns -= ((row + axes.bias) >> 1) - ((to_row + axes.bias) >> 1)
    elif axes.staggered == 1:
        rows -= ((column + axes.bias) >> 1) - ((to_column + axes.bias) >> 1)
    return max(abs(rows), abs(columns), abs(rows + columns))


cdef inline int32_t hexes_round(const Axes* axes, int32_t a, int32_t b) noexcept nogil:
    # Where the edges are joined, to the nearest of nine copies.
    cdef int32_t down, right, least = INT32_MAX, stride = axes.strides[0]
    for down in range(-axes.wrap, axes.wrap + 1):
        for right in range(-axes.wrap, axes.wrap + 1):
            least = min(least, hexes(
                axes, a // stride, a % stride,
                b // stride + down * axes.extents[0], b % stride + right * axes.extents[1],
            ))
    return least


cdef inline double distance(const Guide* guide, uint32_t a, uint32_t b) noexcept nogil:
    cdef int32_t axis, gap, most = 0, total = 0, least = INT32_MAX if guide.axes.count == 3 else 0
    cdef uint32_t stride
    cdef double squares = 0
    if a >= guide.cells or b >= guide.cells:
        a, b = a % guide.cells, b % guide.cells
    if guide.metric == HEX:
        return guide.scale * hexes_round(&guide.axes, a, b)
    for axis in range(guide.axes.count):
        stride = guide.axes.strides[axis]
        if stride == 1:
            gap = abs(<int32_t>a - <int32_t>b)
        else:
            gap = abs(<int32_t>(a // stride) - <int32_t>(b // stride))
            a, b = a % stride, b % stride
        if guide.axes.wrap:
            gap = min(gap, guide.axes.extents[axis] - gap)
        most, total, squares = max(most, gap), total + gap, squares + <double>gap * gap
        least = min(least, gap)
    return measured(guide, most, least, total, squares)


cdef inline double measured(
    const Guide* guide, int32_t most, int32_t least, int32_t total, double squares
) noexcept nogil:
    # `least` is the shortest of three gaps, or 0 where there are two.
    if guide.metric == MANHATTAN:
        return guide.scale * total
    if guide.metric == OCTILE:
        return guide.scale * (
            most + (M_SQRT2 - 1) * (total - most - least) + (sqrt(3) - M_SQRT2) * least
        )
    if guide.metric == CHEBYSHEV:
        return guide.scale * most
    return guide.scale * (sqrt(squares) if guide.metric == EUCLIDEAN else squares)


cdef inline const int32_t* marks_of(const Guide* guide, Py_ssize_t node) noexcept nogil:
    return guide.landmarks + node * LANDMARK_COLUMNS


cdef inline int32_t between(
    const Guide* guide, const int32_t* here, const int32_t* there
) noexcept nogil:
    # The triangle inequality, in the landmarks' units.
    cdef int32_t i, bound = guide.slack
    for i in range(LANDMARK_COLUMNS):
        bound = max(bound, there[i] - here[i])
    return bound - guide.slack


cdef inline double landmark_bound(const Guide* guide, int32_t node, int32_t goal) noexcept nogil:
    return between(guide, marks_of(guide, node), marks_of(guide, goal)) * guide.unit


cdef inline double on_foot(const Guide* guide, int32_t node, const Nodes* goals) noexcept nogil:
    cdef double each, least = INFINITY
    cdef Py_ssize_t i
    for i in range(goals.count):
        each = distance(guide, node, goals.items[i]) if guide.metric != ZERO else 0
        if guide.landmarks:
            each = max(each, landmark_bound(guide, node, goals.items[i]))
        least = min(least, each)
    return least


cdef inline void aim(const Guide* guide, Run run) noexcept nogil:
    cdef Py_ssize_t i
    cdef double least = INFINITY
    for i in range(guide.portals.count):
        least = min(least, on_foot(guide, guide.portals.items[i], &run.goals))
    run.beyond_portals = guide.toll + least
    if guide.simple and run.goals.count:
        aim_at(run, 0, run.goals.items[0], guide.axes.strides[0])


cdef inline void aim_at(Run run, int side, int32_t cell, int32_t stride) noexcept nogil:
    run.aims[side][0], run.aims[side][1] = cell // stride, cell % stride


cdef inline double estimate(const Guide* guide, int32_t node, Run run) noexcept nogil:
    cdef int32_t rows, columns
    if guide.metric == ZERO and not guide.landmarks:
        return 0
    if not guide.simple or run.goals.count != 1 or guide.landmarks:
        return least_estimate(guide, node, run)
    rows, columns = node // guide.axes.strides[0], node % guide.axes.strides[0]
    if guide.metric == HEX:
        return guide.scale * hexes(&guide.axes, rows, columns, run.aims[0][0], run.aims[0][1])
    rows, columns = abs(rows - run.aims[0][0]), abs(columns - run.aims[0][1])
    cdef double squares = <double>rows * rows + <double>columns * columns
    return measured(guide, max(rows, columns), 0, rows + columns, squares)


cdef inline double least_estimate(const Guide* guide, int32_t node, Run run) noexcept nogil:
    cdef double least = on_foot(guide, node, &run.goals)
    if guide.portals.count:
        least = min(least, run.beyond_portals + (
            on_foot(guide, node, &guide.portals) if guide.seeks_portals else 0
        ))
    return least

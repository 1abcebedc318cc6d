# Estimates of the cost to a goal: the twin of clew.spaces.grid.estimates, and landmarks.

from libc.math cimport INFINITY, M_SQRT2, sqrt
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport abs

from clew.kernels.containers.graph cimport Axes, Graph
from clew.kernels.containers.memory cimport address
from clew.kernels.containers.queues cimport Nodes, append
from clew.kernels.containers.run cimport Run


cdef enum Metric:
    ZERO, MANHATTAN, OCTILE, CHEBYSHEV, EUCLIDEAN, SQUARED


cdef struct Guide:
    Metric metric
    double scale, toll, slack
    Axes axes
    uint32_t cells
    bint seeks_portals
    Nodes portals
    const double* landmarks
    Py_ssize_t landmark_count


cdef inline int read_guide(Guide* guide, given, Graph graph) except -1:
    guide.metric = <Metric><int>(
        ("zero", "manhattan", "octile", "chebyshev", "euclidean", "squared").index(given.metric)
    )
    guide.scale, guide.toll, guide.slack = given.scale, given.toll, given.slack
    guide.axes, guide.cells, guide.seeks_portals = graph.axes, graph.places, given.seeks_portals
    for portal in given.portals:
        append(&guide.portals, portal)
    if given.landmarks is not None:
        guide.landmarks = <double*>address(given.landmarks)
        guide.landmark_count = given.landmarks.shape[1]
    return 0


cdef inline double distance(const Guide* guide, uint32_t a, uint32_t b) noexcept nogil:
    cdef int32_t axis, gap, most = 0, total = 0
    cdef uint32_t stride
    cdef double squares = 0
    if a >= guide.cells or b >= guide.cells:
        a, b = a % guide.cells, b % guide.cells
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
    if guide.metric == MANHATTAN:
        return guide.scale * total
    if guide.metric == OCTILE:
        return guide.scale * (most + (M_SQRT2 - 1) * (total - most))
    if guide.metric == CHEBYSHEV:
        return guide.scale * most
    return guide.scale * (sqrt(squares) if guide.metric == EUCLIDEAN else squares)


cdef inline double landmark_bound(const Guide* guide, int32_t node, int32_t goal) noexcept nogil:
    # The triangle inequality. An unreachable landmark holds NaN, which is never the greater.
    cdef const double* here = guide.landmarks + node * guide.landmark_count
    cdef const double* there = guide.landmarks + goal * guide.landmark_count
    cdef double bound = guide.slack
    cdef Py_ssize_t i
    for i in range(guide.landmark_count):
        bound = there[i] - here[i] if there[i] - here[i] > bound else bound
    return bound - guide.slack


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


cdef inline double estimate(const Guide* guide, int32_t node, Run run) noexcept nogil:
    if guide.metric == ZERO and not guide.landmarks:
        return 0
    cdef double least = on_foot(guide, node, &run.goals)
    if guide.portals.count:
        least = min(least, run.beyond_portals + (
            on_foot(guide, node, &guide.portals) if guide.seeks_portals else 0
        ))
    return least

# Estimates of the cost to a goal: the twin of clew.solver.heuristics, and landmarks.

from libc.math cimport INFINITY, M_SQRT2, sqrt
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport abs

from clew.kernels.memory cimport address
from clew.kernels.queues cimport Nodes, append


cdef enum Metric:
    ZERO, MANHATTAN, OCTILE, CHEBYSHEV, EUCLIDEAN, SQUARED


cdef struct Guide:
    Metric metric
    double scale, beyond_portals, slack
    uint32_t stride, cells
    int32_t wrap_rows, wrap_columns
    Nodes portals
    const double* landmarks
    Py_ssize_t landmark_count


cdef inline int read_guide(Guide* guide, given) except -1:
    guide.metric = <Metric><int>(
        ("zero", "manhattan", "octile", "chebyshev", "euclidean", "squared").index(given.metric)
    )
    guide.scale, guide.stride, guide.cells = given.scale, given.stride, given.cells
    guide.wrap_rows, guide.wrap_columns = given.wrap
    guide.beyond_portals, guide.slack = given.beyond_portals, given.slack
    for portal in given.portals:
        append(&guide.portals, portal)
    if given.landmarks is not None:
        guide.landmarks = <double*>address(given.landmarks)
        guide.landmark_count = given.landmarks.shape[1]
    return 0


cdef inline double measure(Metric metric, double rows, double columns) noexcept nogil:
    if metric == MANHATTAN:
        return rows + columns
    if metric == OCTILE:
        return max(rows, columns) + (M_SQRT2 - 1) * min(rows, columns)
    if metric == CHEBYSHEV:
        return max(rows, columns)
    if metric == EUCLIDEAN:
        return sqrt(rows * rows + columns * columns)
    return rows * rows + columns * columns


cdef inline double distance(const Guide* guide, uint32_t a, uint32_t b) noexcept nogil:
    if a >= guide.cells or b >= guide.cells:
        a, b = a % guide.cells, b % guide.cells
    cdef int32_t rows = abs(<int32_t>(a // guide.stride) - <int32_t>(b // guide.stride))
    cdef int32_t columns = abs(<int32_t>(a % guide.stride) - <int32_t>(b % guide.stride))
    if guide.wrap_rows:
        rows = min(rows, guide.wrap_rows - rows)
        columns = min(columns, guide.wrap_columns - columns)
    return guide.scale * measure(guide.metric, rows, columns)


cdef inline double landmark_bound(const Guide* guide, int32_t node, int32_t goal) noexcept nogil:
    # The triangle inequality. An unreachable landmark holds NaN, which is never the greater.
    cdef const double* here = guide.landmarks + node * guide.landmark_count
    cdef const double* there = guide.landmarks + goal * guide.landmark_count
    cdef double bound = guide.slack
    cdef Py_ssize_t i
    for i in range(guide.landmark_count):
        bound = there[i] - here[i] if there[i] - here[i] > bound else bound
    return bound - guide.slack


cdef inline double estimate(const Guide* guide, int32_t node, const Nodes* goals) noexcept nogil:
    if guide.metric == ZERO and not guide.landmarks:
        return 0
    cdef double each, least = INFINITY
    cdef Py_ssize_t i
    for i in range(goals.count):
        each = distance(guide, node, goals.items[i]) if guide.metric != ZERO else 0
        if guide.landmarks:
            each = max(each, landmark_bound(guide, node, goals.items[i]))
        least = min(least, each)
    for i in range(guide.portals.count):
        least = min(least, distance(guide, node, guide.portals.items[i]) + guide.beyond_portals)
    return least if guide.portals.count else min(least, guide.beyond_portals)

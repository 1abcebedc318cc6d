from libc.stdint cimport int32_t

from clew.kernels.searches.finder cimport Finder
from clew.kernels.containers.run cimport Run


cdef enum:
    FORWARD, BACKWARD


cdef struct Link:
    int32_t node, arc
    double cost


cdef class Hierarchy(Finder):
    cdef readonly object shortcuts
    cdef object by_rank_array
    cdef int32_t core_from
    cdef const int32_t* rank
    cdef const int32_t* by_rank
    cdef const int32_t* parts
    cdef const int32_t* first[2]
    cdef const Link* links[2]

    cdef int seed(self, Run run, int side, int32_t node, double cost) except -1 nogil
    cdef double rest(self, Run run, int side, int32_t node) noexcept nogil
    cdef int meet(self, Run run) except -1 nogil
    cdef int climb(self, Run run, int side, int32_t node) except -1 nogil
    cdef bint stalled(self, Run run, int side, int32_t node, double cost) noexcept nogil
    cdef int32_t arc_between(self, int side, int32_t low, int32_t high) noexcept nogil
    cdef int unpack(self, Run run, int32_t top) except -1 nogil

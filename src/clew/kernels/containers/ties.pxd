# When two sums of costs count as equal: the twin of clew.search.rounding.

from libc.math cimport floor


cdef inline bint cheaper(double new, double old) noexcept nogil:
    return new < old and (old - new > 1e-12 * new or (new == floor(new) and old == floor(old)))


cdef inline double snap(double cost) noexcept nogil:
    cdef double big = cost * 4097.0
    return big - (big - cost) if cost < 2199023255552.0 else cost

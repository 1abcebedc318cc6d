from libc.math cimport M_SQRT2
from libc.stdint cimport int32_t

from clew.kernels.containers.boards cimport Boards
from clew.kernels.containers.queues cimport Nodes


cdef class Sight:
    cdef Boards boards  # runs stop at walls and at subgoals
    cdef object cells  # those of the subgoals, in order
    cdef int32_t stride

    cdef int look_round(self, int32_t row, int32_t column, Nodes* found) except -1 nogil
    cdef bint clear_line(self, int32_t start, int32_t goal) noexcept nogil


cdef inline double octile(int32_t rows, int32_t columns) noexcept nogil:
    rows, columns = max(rows, -rows), max(columns, -columns)
    return max(rows, columns) + (M_SQRT2 - 1) * min(rows, columns)

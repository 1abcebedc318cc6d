# A grid as bits, so that a straight run is scanned 64 cells at a time.

from libc.stdint cimport int32_t, uint64_t

from clew.kernels.containers.memory cimport highest_bit, lowest_bit


cdef struct Word:
    uint64_t open
    uint64_t border  # the open cells that touch an open cell of another cost
    uint64_t ahead, behind  # the cells at which a run stops, going up or down the line


cdef struct Board:
    Word* words
    Py_ssize_t lines, width  # a line has `width` words


cdef struct Saved:
    Word* place
    Word word


cdef class Boards:
    cdef Saved* saved
    cdef Py_ssize_t saved_count, saved_room
    cdef int close(self, int32_t row, int32_t column) except -1
    cdef void reopen(self) noexcept
    cdef Board rows, columns
    cdef object arrays
    cdef void set_cell(self, int32_t row, int32_t column, bint is_open) noexcept
    cdef void set_border(self, int32_t row, int32_t column, bint is_border) noexcept


cdef inline bint open_at(const Board* board, int32_t line, int32_t at) noexcept nogil:
    return board.words[line * board.width + (at >> 6)].open >> (at & 63) & 1


cdef inline bint border_at(const Board* board, int32_t line, int32_t at) noexcept nogil:
    return board.words[line * board.width + (at >> 6)].border >> (at & 63) & 1


cdef inline int32_t next_stop(const Board* board, int32_t line, int32_t at, int way) noexcept nogil:
    # Every wall is a stop and every line ends in padding, so a scan cannot leave its line.
    cdef const Word* words = board.words + line * board.width
    cdef uint64_t stops
    at += way
    if way > 0:
        stops = words[at >> 6].ahead >> (at & 63)
        while not stops:
            at = (at | 63) + 1
            stops = words[at >> 6].ahead
        return at + lowest_bit(stops)
    stops = words[at >> 6].behind << (63 - (at & 63))
    while not stops:
        at = (at & ~63) - 1
        stops = words[at >> 6].behind
    return at - 63 + highest_bit(stops)


cdef inline bint can_cut(
    const Board* rows, int32_t row, int32_t column, int down, int right
) noexcept nogil:
    # Whether a diagonal step is open, side cells included.
    return (
        open_at(rows, row + down, column + right)
        & open_at(rows, row + down, column)
        & open_at(rows, row, column + right)
    )

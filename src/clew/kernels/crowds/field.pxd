# An arena's arrays, and the chance that breaks ties on it.

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from clew.kernels.containers.memory cimport address
from clew.kernels.containers.queues cimport NONE


cdef enum:
    FAR = 65535


cdef struct Field:
    int32_t size, units, crossing_count
    const int32_t* first
    const int32_t* targets
    const int32_t* crossings
    const int32_t* starts
    const int32_t* goals
    const uint16_t* steps


cdef inline int read_field(Field* field, arena) except -1:
    # The caller keeps the arena alive.
    field.size, field.units = len(arena.first) - 1, len(arena.starts)
    field.first, field.targets = <int32_t*>address(arena.first), <int32_t*>address(arena.targets)
    field.starts, field.goals = <int32_t*>address(arena.starts), <int32_t*>address(arena.goals)
    field.crossings = <int32_t*>address(arena.crossings)
    field.crossing_count = 0 if arena.crossings is None else arena.crossings.max() + 1
    field.steps = <uint16_t*>address(arena.steps)
    return 0


cdef inline const uint16_t* steps_of(const Field* field, Py_ssize_t unit) noexcept nogil:
    return field.steps + unit * field.size


cdef inline int32_t shortest(const Field* field, int32_t unit) noexcept nogil:
    return steps_of(field, unit)[field.starts[unit]]


cdef inline int32_t edge_between(const Field* field, int32_t tail, int32_t head) noexcept nogil:
    cdef int32_t edge
    for edge in range(field.first[tail], field.first[tail + 1]):
        if field.targets[edge] == head:
            return edge
    return NONE


cdef inline int32_t crossing_of(const Field* field, int32_t tail, int32_t head) noexcept nogil:
    # For a step that is there, or a wait.
    if not field.crossings or tail == head:
        return NONE
    return field.crossings[edge_between(field, tail, head)]


cdef inline uint32_t noise(uint64_t salt, uint64_t one, uint64_t other) noexcept nogil:
    # The twin of clew.crowds.stadium.noise.
    cdef uint64_t mixed = (salt + (one << 32) + other) * 0x9E3779B97F4A7C15ULL
    return ((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ULL) >> 32


cdef inline uint32_t below(uint64_t* salt, uint32_t count) noexcept nogil:
    # The next of a series of random numbers.
    salt[0] += 1
    return <uint64_t>noise(salt[0], 0, 0) * count >> 32

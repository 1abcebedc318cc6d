# One tick for every unit, by priority inheritance: the twin of clew.crowds.tick, which
# explains each part.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint16_t, uint64_t

from clew.kernels.containers.queues cimport NONE
from clew.kernels.crowds.field cimport FAR, Field, crossing_of, edge_between, noise, steps_of


cdef enum:
    MOST_WEIGHED = 8  # at a node with more ways on, who would be hindered is not worked out


cdef struct Hint:
    int32_t unit, node, to  # a free slot has NONE for its unit


cdef struct Wish:
    int64_t rank  # the lowest is tried first
    int32_t node


cdef struct Asker:
    int32_t unit, partner, left
    bint is_first_try


cdef struct Tick:
    const Field* field
    const Hint* hints  # a hash table of the way that each unit would rather go, if there is one
    uint64_t hint_mask, salt
    const int32_t* now  # by unit
    int32_t* next  # by unit, or NONE
    int32_t* holder  # by node: the unit that is there now
    int32_t* claims  # by node, and then by crossing: the unit that will be there
    Wish* wishes  # a unit's begin at its node's first edge, plus its node
    Asker* askers


cdef inline Hint* hint_slot(
    const Hint* hints, uint64_t mask, int32_t unit, int32_t node
) noexcept nogil:
    cdef uint64_t slot = noise(0, unit, node) & mask
    while hints[slot].unit != NONE and (hints[slot].unit != unit or hints[slot].node != node):
        slot = (slot + 1) & mask
    return <Hint*>hints + slot


cdef inline bint claim(Tick* tick, int32_t unit, int32_t to) noexcept nogil:
    # Unless that would be a collision.
    cdef int32_t here = tick.now[unit], other = tick.holder[to]
    if tick.claims[to] != NONE or (other != NONE and other != unit and tick.next[other] == here):
        return False
    cdef int32_t crossing = crossing_of(tick.field, here, to)
    if crossing != NONE:
        if tick.claims[tick.field.size + crossing] != NONE:
            return False
        tick.claims[tick.field.size + crossing] = unit
    tick.claims[to], tick.next[unit] = unit, to
    return True


cdef inline void release(Tick* tick, int32_t unit) noexcept nogil:
    cdef int32_t to = tick.next[unit]
    if to == NONE:
        return
    cdef int32_t crossing = crossing_of(tick.field, tick.now[unit], to)
    if crossing != NONE:
        tick.claims[tick.field.size + crossing] = NONE
    if tick.claims[to] == unit:
        tick.claims[to] = NONE
    tick.next[unit] = NONE


cdef inline bint shove(Tick* tick, int32_t unit) noexcept nogil:
    # Find a unit its next node, and those in its way theirs. False if it cannot even stay.
    cdef Asker* top = tick.askers
    cdef int32_t to, other
    begin_asking(tick, top, unit)
    while True:
        to = best_wish(tick, top)
        if to == NONE:
            unit = top.unit
            if top == tick.askers:
                return False
            top -= 1
            release(tick, top.unit)
            top.is_first_try = False
            claim(tick, unit, tick.now[unit])
        elif not claim(tick, top.unit, to):
            top.is_first_try = False
        else:
            other = tick.holder[to]
            if other == NONE or tick.next[other] != NONE:
                break
            top += 1
            begin_asking(tick, top, other)
    while True:
        if top.is_first_try and top.partner != NONE and tick.next[top.partner] == NONE:
            pull(tick, top.partner, tick.now[top.unit])
        if top == tick.askers:
            return True
        top -= 1


cdef inline void pull(Tick* tick, int32_t unit, int32_t to) noexcept nogil:
    if edge_between(tick.field, tick.now[unit], to) != NONE:
        if steps_of(tick.field, unit)[to] != FAR:
            claim(tick, unit, to)


cdef inline Wish* wishes_of(Tick* tick, int32_t unit) noexcept nogil:
    return tick.wishes + tick.field.first[tick.now[unit]] + tick.now[unit]


cdef inline int32_t best_wish(Tick* tick, Asker* asker) noexcept nogil:
    cdef Wish* wishes = wishes_of(tick, asker.unit)
    cdef int32_t i, best = 0
    if not asker.left:
        return NONE
    for i in range(1, asker.left):
        best = i if wishes[i].rank < wishes[best].rank else best
    asker.left -= 1
    wishes[best], wishes[asker.left] = wishes[asker.left], wishes[best]
    return wishes[asker.left].node


cdef inline void begin_asking(Tick* tick, Asker* asker, int32_t unit) noexcept nogil:
    cdef const Field* field = tick.field
    cdef const uint16_t* steps = steps_of(field, unit)
    cdef Wish* wishes = wishes_of(tick, unit)
    cdef int32_t edge, to, count = 0, here = tick.now[unit], hinted = NONE, best = here
    cdef int64_t rank, least = INT64_MAX
    if tick.hints:
        hinted = hint_slot(tick.hints, tick.hint_mask, unit, here).to
    for edge in range(field.first[here], field.first[here + 1] + 1):
        to = field.targets[edge] if edge < field.first[here + 1] else here
        if steps[to] == FAR:
            continue
        rank = 0 if to == hinted else 1 + steps[to]
        rank = (rank * 16 + hindered(tick, here, to)) << 32 | noise(tick.salt, unit, to)
        wishes[count], count = Wish(rank, to), count + 1
        if rank < least:
            best, least = to, rank
    asker[0] = Asker(unit, partner_of(tick, unit, best), count, True)
    for edge in range(0 if asker.partner == NONE else count):
        wishes[edge].rank = -wishes[edge].rank


cdef inline int32_t hindered(Tick* tick, int32_t here, int32_t to) noexcept nogil:
    cdef const Field* field = tick.field
    cdef int32_t edge, other, count = 0
    if field.first[here + 1] - field.first[here] > MOST_WEIGHED:
        return 0
    for edge in range(field.first[here], field.first[here + 1]):
        other = tick.holder[field.targets[edge]]
        if other != NONE and field.targets[edge] != to:
            count += steps_of(field, other)[to] < steps_of(field, other)[here]
    return count


cdef inline int32_t partner_of(Tick* tick, int32_t unit, int32_t best) noexcept nogil:
    cdef const Field* field = tick.field
    cdef int32_t edge, other = tick.holder[best], here = tick.now[unit]
    if best == here:
        return NONE
    if other != NONE and tick.next[other] == NONE and must_pass(tick, unit, other, here, best):
        return other if can_pass(tick, best, here) else NONE
    for edge in range(field.first[here], field.first[here + 1]):
        other = tick.holder[field.targets[edge]]
        if other != NONE and field.targets[edge] != best:
            if must_pass(tick, other, unit, here, best):
                return other if can_pass(tick, best, here) else NONE
    return NONE


cdef inline int32_t ways_on(Tick* tick, int32_t behind, int32_t* node) noexcept nogil:
    # How many there are, up to 2. With just one, `node` moves on to it.
    cdef const Field* field = tick.field
    cdef int32_t edge, to, other, way = NONE
    for edge in range(field.first[node[0]], field.first[node[0] + 1]):
        to = field.targets[edge]
        other = tick.holder[to]
        if to == behind:
            continue
        if other != NONE and field.goals[other] == to:
            if field.first[to + 1] - field.first[to] == 1:
                continue
        if way != NONE:
            return 2
        way = to
    if way == NONE:
        return 0
    node[0] = way
    return 1


cdef inline bint must_pass(
    Tick* tick, int32_t pusher, int32_t pushed, int32_t behind, int32_t ahead
) noexcept nogil:
    cdef const uint16_t* own = steps_of(tick.field, pusher)
    cdef const uint16_t* other = steps_of(tick.field, pushed)
    cdef int32_t ways, was
    while own[ahead] < own[behind]:
        was = ahead
        ways = ways_on(tick, behind, &ahead)
        if ways == 2:
            return False
        if ways == 0:
            break
        behind = was
    return other[behind] < other[ahead] and (own[behind] == 0 or own[ahead] < own[behind])


cdef inline bint can_pass(Tick* tick, int32_t behind, int32_t ahead) noexcept nogil:
    cdef int32_t _, ways, was, origin = behind
    for _ in range(tick.field.size):
        was = ahead
        ways = ways_on(tick, behind, &ahead)
        if ways != 1 or ahead == origin:
            return ways == 2
        behind = was
    return False

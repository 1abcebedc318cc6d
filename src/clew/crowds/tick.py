"""One tick for every unit, by priority inheritance (Okumura and others, 2022).

A unit claims the node that it likes best. If another stands there, that one must move first, and if
it cannot, the first tries its next choice.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from clew.crowds.stadium import Stadium, noise
from clew.kernels.layout import FAR

MOST_WEIGHED = 8  # at a node with more ways on, who would be hindered is not worked out


@dataclass
class Asker:
    unit: int
    wishes: list[int]  # the next to try is last
    partner: int | None  # who follows, if the first wish is granted


class Tick:
    def __init__(self, stadium: Stadium, now: Sequence[int], salt: int) -> None:
        self.stadium, self.now, self.salt = stadium, now, salt
        self.holders = {node: unit for unit, node in enumerate(now)}
        self.next: dict[int, int] = {}
        self.claims: set[Hashable] = set()

    def needs(self, unit: int, to: int) -> list[Hashable]:
        here = self.now[unit]
        return [to] if to == here else [to, ("through", self.stadium.passage(here, to))]

    def claim(self, unit: int, to: int) -> bool:
        """Unless that would be a collision."""
        if is_free := self.claims.isdisjoint(needs := self.needs(unit, to)):
            self.claims.update(needs)
            self.next[unit] = to
        return is_free

    def shove(self, unit: int) -> bool:
        """Find a unit its next node, and those in its way theirs. False if it cannot even stay."""
        askers = [self.asker(unit)]
        while True:
            if not (asker := askers[-1]).wishes:
                askers.pop()
                if not askers:
                    return False
                before = askers[-1]
                self.claims.difference_update(self.needs(before.unit, self.next.pop(before.unit)))
                before.partner = None
                self.claim(asker.unit, self.now[asker.unit])
            elif not self.claim(asker.unit, to := asker.wishes.pop()):
                asker.partner = None
            elif (other := self.holders.get(to)) is None or other in self.next:
                break
            else:
                askers.append(self.asker(other))
        for asker in reversed(askers):
            if (partner := asker.partner) is not None and partner not in self.next:
                to = self.now[asker.unit]
                if (
                    to in self.stadium.ways(self.now[partner])
                    and self.stadium.steps[partner][to] != FAR
                ):
                    self.claim(partner, to)
        return True

    def asker(self, unit: int) -> Asker:
        here, steps = self.now[unit], self.stadium.steps[unit]
        wishes = sorted(
            self.stadium.choices(unit, here),
            key=lambda to: (steps[to], self.hindered(here, to), noise(self.salt, unit, to)),
        )
        partner = self.partner(unit, wishes[0])
        return Asker(unit, wishes[::-1] if partner is None else wishes, partner)

    def hindered(self, here: int, to: int) -> int:
        """How many neighbours would want to come the same way (Okumura and Nagai, 2025)."""
        if len(ways := self.stadium.ways(here)) > MOST_WEIGHED:
            return 0
        others = (self.holders[node] for node in ways if node != to and node in self.holders)
        return sum(self.stadium.steps[each][to] < self.stadium.steps[each][here] for each in others)

    def partner(self, unit: int, best: int) -> int | None:
        """The swap rule (Okumura, 2023). Where two must change places in a corridor, this one backs
        away to where it widens, and draws the other after it."""
        if best == (here := self.now[unit]):
            return None
        ahead = self.holders.get(best)
        if ahead is not None and ahead not in self.next and self.must_pass(unit, ahead, here, best):
            return ahead if self.can_pass(best, here) else None
        for node in self.stadium.ways(here):
            behind = None if node == best else self.holders.get(node)
            if behind is not None and self.must_pass(behind, unit, here, best):
                return behind if self.can_pass(best, here) else None
        return None

    def ways_on(self, behind: int, node: int) -> list[int]:
        """A dead end is none while its unit is at home in it."""

        def is_taken(to: int) -> bool:
            is_home = to in self.holders and self.stadium.goals[self.holders[to]] == to
            return is_home and len(self.stadium.ways(to)) == 1

        return [to for to in self.stadium.ways(node) if to != behind and not is_taken(to)]

    def must_pass(self, pusher: int, pushed: int, behind: int, ahead: int) -> bool:
        """Whether to push on would only leave the other unit further from home, and trapped."""
        own, other = self.stadium.steps[pusher], self.stadium.steps[pushed]
        while own[ahead] < own[behind] and (ways := self.ways_on(behind, ahead)):
            if len(ways) > 1:
                return False
            behind, ahead = ahead, ways[0]
        return other[behind] < other[ahead] and (own[behind] == 0 or own[ahead] < own[behind])

    def can_pass(self, behind: int, ahead: int) -> bool:
        """Whether the corridor leads to a fork."""
        origin = behind
        for _ in range(self.stadium.size):
            if len(ways := self.ways_on(behind, ahead)) != 1 or ways[0] == origin:
                return len(ways) > 1
            behind, ahead = ahead, ways[0]
        return False

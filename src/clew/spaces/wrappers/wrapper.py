"""What wrappers share: each state of the inner space, in several layers."""

from collections.abc import Sequence, Set
from typing import Any

from clew import kernels
from clew.caching import cached_property
from clew.kernels.layout import Array, Layers
from clew.search.states import Layered, State
from clew.search.traits import Trait
from clew.spaces.metrics import Estimate
from clew.spaces.prices import Prices
from clew.spaces.protocols import numbered
from clew.spaces.space import Space

INHERITED = {Trait.FINITE, Trait.NUMBERED, Trait.EQUAL_STEPS, Trait.NO_PORTALS}


class Wrapper(Space):
    """The kernels follow its layers over the arrays of the space beneath, so it builds nothing."""

    index = None

    def __init__(self, inner: Space, layers: Sequence[Any]) -> None:
        self.inner, self.layers = inner, layers
        self.ground: Space = getattr(inner, "ground", inner)  # the caller's own space
        self.inner_size = numbered(inner).size if Trait.NUMBERED in inner.traits else 0
        self.size = len(layers) * self.inner_size

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        state.pop("graph", None)
        return state

    @property
    def traits(self) -> Set[Trait]:
        return {Trait.LAYERED, *self.inner.traits & INHERITED}

    def tables(self) -> Layers:
        """The layers, as the kernels read them."""
        raise NotImplementedError

    @cached_property
    def graph(self) -> "kernels.compiled.Graph":
        return numbered(self.ground).graph.layered(self.tables())

    def prices(self) -> Prices:
        return Prices(numbered(self.ground).prices().typical_step)

    def node(self, state: State) -> int:
        inner = numbered(self.inner).node(state.inner)
        return self.layers.index(state.layer) * self.inner_size + inner

    def nodes_of(self, states: Sequence[State]) -> list[int]:
        return [*map(self.node, states)]

    def state_of(self, node: int) -> State:
        layer, inner = divmod(node, self.inner_size)
        return Layered(numbered(self.inner).state_of(inner), self.layers[layer])

    def states_of(self, nodes: Array) -> list[State]:
        return [*map(self.state_of, nodes.tolist())]

    def estimate(self, name: str | None, weight: float) -> Estimate | None:
        estimate = self.ground.estimate(name, weight)
        return None if estimate is None else estimate.over_layers()

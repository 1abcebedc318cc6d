from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias

from clew.kernels.layout import Array, Edges, Guide, Lattice, Layers, Shortcuts

_Status: TypeAlias = Literal["found", "no_path", "stopped"]

class _Budget(Protocol):
    limit: float
    deadline: float

class Graph:
    size: int
    two_way: bool
    lattice: Lattice | None
    edges: Edges | None
    def __init__(
        self,
        lattice: Lattice | None,
        edges: Edges | None,
        two_way: bool,
        twin: Graph | None = None,
    ) -> None: ...
    def has(self, cell: object) -> bool: ...
    def nodes_of(self, cells: Sequence[object]) -> list[int]: ...
    def edited(self, node: int) -> None: ...
    def layered(self, layers: Layers) -> Graph: ...
    def corner_share(self) -> float: ...

class Finder:
    name: str
    def find(
        self, starts: list[int], goals: list[int], budget: _Budget
    ) -> tuple[_Status, int, Array, float | None]: ...
    def flood(
        self, starts: Sequence[int], budget: _Budget, within: float = ...
    ) -> tuple[_Status, Array, Array]: ...
    def tight_steps(self, costs: Array, budget: _Budget) -> Array: ...
    def remembering(self) -> Finder: ...

class BestFirst(Finder):
    def __init__(self, graph: Graph, guide: Guide | None = None) -> None: ...

class Sweep(BestFirst):
    def __init__(self, graph: Graph, typical_step: float, guide: Guide | None = None) -> None: ...

class Dial(Finder):
    def __init__(self, graph: Graph) -> None: ...

class Waves(Finder):
    def __init__(self, graph: Graph, cheapest_step: float) -> None: ...

class Jumps(Finder):
    def __init__(self, graph: Graph, guide: Guide) -> None: ...

class Hierarchy(Finder):
    shortcuts: Shortcuts
    def __init__(self, graph: Graph, shortcuts: Shortcuts, guide: Guide | None) -> None: ...

class Subgoals(Hierarchy):
    def __init__(
        self, graph: Graph, guide: Guide, shortcuts: Shortcuts | None, budget: _Budget
    ) -> None: ...

def contract(edges: Edges, two_way: bool, most_links: int, budget: _Budget) -> Shortcuts: ...

"""The compiled engine's names, gathered so that it is present as a whole or not at all."""
# ruff: noqa: F401

from clew.kernels.containers.graph import Graph
from clew.kernels.containers.merging import merged
from clew.kernels.crowds.homing import all_steps, count_steps
from clew.kernels.crowds.lacam import first_plan
from clew.kernels.crowds.refining import Ledger, Refiner
from clew.kernels.crowds.spreading import Spreader
from clew.kernels.indexes.audit import are_bounds, is_sound
from clew.kernels.indexes.contraction import contract
from clew.kernels.indexes.hierarchy import Hierarchy
from clew.kernels.indexes.sight import Sight
from clew.kernels.indexes.subgoals import Subgoals
from clew.kernels.searches.any_angle import Theta
from clew.kernels.searches.calls import breadth_first, cheapest_first, least_total_first
from clew.kernels.searches.dial import Dial, Stacks
from clew.kernels.searches.finder import Finder
from clew.kernels.searches.jumps import Jumps
from clew.kernels.searches.sweep import Sweep
from clew.kernels.searches.textbook import BestFirst, BreadthFirst
from clew.kernels.searches.waves import Waves

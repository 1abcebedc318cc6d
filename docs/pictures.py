"""Rebuilds the pictures in the docs. `make pictures` runs it."""

from pathlib import Path

import clew
from benchmarks.pages import BROWSER, playground, tab
from clew import mazes

DOCS = Path(__file__).parent

cave = mazes.generate("caves", 30, 40, seed=4, swamp=0.15)
clew.save(clew.compare(cave, algorithms=["dijkstra", "astar"]), DOCS / "race.gif")
clew.save(
    clew.compare(clew.load("example:swamp"), algorithms=["bfs", "dijkstra"]), DOCS / "swamp.svg"
)
if BROWSER:
    with playground() as address, tab() as page:
        page.goto(address)
        page.wait_for_selector("#player[data-state=done] canvas")
        page.locator("#player").get_by_label("Step", exact=True).fill("230")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=DOCS / "playground.png")

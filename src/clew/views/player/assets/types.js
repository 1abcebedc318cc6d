// The data that script.py gives the player. This file holds types alone.

/**
 * A grid, whose places are its cells' numbers in reading order.
 * @typedef {object} Board
 * @property {?number} [levels] If it has three dimensions.
 * @property {?string} [layout] If its cells are hexes.
 * @property {number} rows
 * @property {number} columns
 * @property {[string, string]} origin The state in the top left cell.
 * @property {string} shades A byte a cell, in base 64: 0 to 254 for ground, 255 for wall.
 * @property {string} [fences] Likewise, with a bit for a thin wall up, down, left and right.
 * @property {Record<number, string>} notes What is written in cells.
 * @property {number} reach A longer step is a leap through a portal or an edge; 0 if none is.
 * @property {boolean} hill Whether shades are heights, and not costs.
 */

/**
 * Nodes and links, whose places are the nodes' numbers.
 * @typedef {object} Diagram
 * @property {string[]} names
 * @property {number[]} points x and y for each node, from 0 to 100,000.
 * @property {number[]} links Two places for each link.
 * @property {number[]} costs For each link, or for none.
 * @property {number} spacing About how far apart the nodes are.
 * @property {boolean} directed
 */

/**
 * @typedef {object} Algorithm
 * @property {"queue" | "stack" | "priorities" | "unknown"} holds
 * @property {string} shows What to write beside a state that waits, with {slots}.
 * @property {[string, ?string][]} pseudocode Each line, and the kind or cue that lights it.
 * @property {Record<string, string>} sentences By kind or cue, with {slots}.
 * @property {string} reenters If it enters a state many times, what those entries are called.
 * @property {boolean} forgets Whether a state's cost is gone once it is backed out of.
 */

/**
 * One search. States are numbered in the order that they first appear.
 * @typedef {object} Run
 * @property {string} label
 * @property {string} guidance Its heuristic, if it has one.
 * @property {Algorithm} algorithm
 * @property {string} status
 * @property {string} ending
 * @property {number[]} starts Places.
 * @property {number[]} goals Places.
 * @property {number[]} stops Places.
 * @property {string} sought What to call the state that ends the search.
 * @property {string} repeats A 1 for each event in a cell already visited with another heading.
 * @property {number[]} path Places.
 * @property {number[]} faults The places at which its path is wrong.
 * @property {number[][]} badSteps And the pairs of places.
 * @property {number[]} places For each state.
 * @property {string[]} layers For each state, its heading or progress, if it has them.
 * @property {number[]} estimates For each state.
 * @property {string} kinds A digit for each event: see replay.js.
 * @property {number[]} states For each event.
 * @property {?number[]} parents For each event: a state, -1 for none, or null for no change.
 * @property {?number[]} costs For each event, or null for no change.
 * @property {number[]} ranks For each event that adds to a priority queue: lowest goes first.
 * @property {number[]} details For each event, if any has them: a place in `detailSets`.
 * @property {{cue?: string, heading?: string}[]} detailSets
 */

/**
 * Units that move at once.
 * @typedef {object} Crowd
 * @property {string} label
 * @property {string} ending
 * @property {number[][]} paths For each unit, its place at each tick, until it stays.
 * @property {number[]} goals For each unit.
 * @property {number[][]} colours For each unit: red, green and blue.
 * @property {?{tick: number, units: number[]}} fault Where a plan that was checked goes wrong.
 */

/**
 * @typedef {object} Script
 * @property {string} title The name of the map.
 * @property {Board | Diagram} stage
 * @property {Run[]} runs
 * @property {Crowd} [crowd] In place of runs.
 * @property {string} verdict
 * @property {?{step: number, places: number[]}} opening A step to open at, where the first run goes
 *   wrong at the last of these places. The verdict then shows at every step.
 * @property {{labels: string[], text: string}} [instead] What to say where there are no runs.
 */

export {};

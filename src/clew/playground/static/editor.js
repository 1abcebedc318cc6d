// The tools that change a drawing, and its undo.

import { byId, say } from "./client.js";

const REMEMBERED = 200;
const ENDS = ["starts", "goals"];

export class Editor {
  amounts = { cost: "2", height: "1" };
  /** The cells between two, where they are not squares. */
  between = () => undefined;

  /** @param {(settled: boolean, then?: string) => void} onchange It is not settled in mid-stroke. */
  constructor(onchange) {
    this.onchange = onchange;
    for (const button of byId("tools").children) button.onclick = () => this.choose(button.value);
    byId("amount").oninput = ({ target }) => {
      this.amounts[this.tool] = target.value;
    };
    // A first swipe on a phone is more likely meant to scroll than to draw.
    this.choose(matchMedia("(pointer: coarse)").matches ? "look" : "wall");
    byId("undo").onclick = () => this.travel("past", "future");
    byId("redo").onclick = () => this.travel("future", "past");
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const typing = event.target.matches("input:not([type=range])");
      if (!(event.ctrlKey || event.metaKey) || byId("explore").hidden || typing) return;
      if (key !== "z" && key !== "y") return;
      event.preventDefault(); // or the browser would undo the last thing typed as well
      this.travel(...(key === "y" || event.shiftKey ? ["future", "past"] : ["past", "future"]));
    });
  }

  open(drawing) {
    [this.stroke, this.drawing, this.scene] = [undefined, drawing, drawing.scene];
  }

  choose(tool) {
    this.tool = byId("explore").dataset.tool = tool;
    for (const button of byId("tools").children) button.ariaPressed = button.value === tool;
    byId("amount-label").hidden = !(tool in this.amounts);
    byId("amount").value = this.amounts[tool] ?? "";
  }

  travel(from, to) {
    this.stroke?.end();
    const { drawing } = this;
    if (!drawing[from].length) return;
    drawing[to].push(drawing.scene);
    this.scene = drawing.scene = drawing[from].pop();
    this.onchange(true);
  }

  /** Make a change, which undo takes back. */
  replace(scene, then) {
    this.stroke?.end();
    const past = [...this.drawing.past, this.scene].slice(-REMEMBERED);
    Object.assign(this.drawing, { scene, past, future: [] });
    this.scene = scene;
    this.onchange(true, then);
  }

  has([row, column]) {
    return this.scene.costs[row]?.[column] !== undefined;
  }

  /** The start or goal that is nearest to a cell, within so many cells. */
  endNear([row, column], reach) {
    const ends = ENDS.flatMap((end) =>
      this.scene[end].map(([r, c], index) => ({
        end,
        index,
        gap: Math.hypot(r - row, c - column),
      })),
    );
    return ends.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0];
  }

  /** A press on or near the start or the goal drags it, whatever the tool. */
  begin(first, reach = 0) {
    if (!this.has(first)) return undefined;
    if (document.activeElement.matches("input")) document.activeElement.blur(); // typing goes first
    this.stroke?.end();
    const [before, held] = [this.scene, this.endNear(first, reach)];
    const [tool, amount] = [held?.end ?? this.tool, byId("amount").valueAsNumber];
    if (tool === "look") return undefined;
    if (tool in this.amounts && !(amount >= 0 && amount <= 1e9)) {
      return void say("The value to paint must be a number from 0 to a billion.", true);
    }
    const wall = before.costs[first[0]][first[1]] === null ? 1 : null; // a stroke from a wall rubs out
    const layers = {
      wall: { costs: wall },
      floor: { costs: 1, heights: 0 },
      swamp: { costs: 4 },
      cost: { costs: amount },
      height: { heights: amount },
    }[tool];
    // In a crowd, the tools add an end, and do not take the others away.
    const index = held?.index ?? (before.search.crowd ? before[tool]?.length : undefined);
    let [last, moved] = [first, !held];

    const extend = (cell) => {
      moved ||= String(cell) !== String(first);
      if (this.stroke !== stroke || !moved) return;
      const old = this.scene;
      // The line is followed beyond the map too, so that it leaves and comes back where it did.
      const cells = [...(this.between(last, cell) ?? line(last, cell))].filter((each) =>
        this.has(each),
      );
      if (!layers && cells.length) this.moveEnd(tool, index, cells.at(-1));
      for (const [layer, value] of Object.entries(layers ?? {}))
        for (const each of cells) this.paint(layer, each, value);
      last = cell;
      if (this.scene !== old) this.onchange(false);
    };
    const finish = (keeping) => () => {
      if (this.stroke !== stroke) return;
      const after = this.scene;
      [this.stroke, this.scene] = [undefined, before];
      if (after !== before) return keeping ? this.replace(levelled(after)) : this.onchange(true);
      if (!keeping || moved) return;
      // A tap beside an end was meant for the cell that it is on.
      if (held.gap && this.tool !== "look") this.begin(first)?.end();
      else this.onpick?.(first);
    };
    const stroke = { extend, end: finish(true), cancel: finish(false) };
    this.stroke = stroke;
    extend(first);
    return stroke;
  }

  // Scenes never change, and a new one shares its untouched rows, so the history is small.

  moveEnd(end, index, [row, column]) {
    const { scene } = this;
    const isThere =
      String(index === undefined ? scene[end] : scene[end][index]) === `${row},${column}`;
    if (scene.costs[row][column] === null || isThere) return;
    const cells =
      index === undefined ? [[row, column]] : scene[end].toSpliced(index, 1, [row, column]);
    this.scene = { ...scene, [end]: cells };
  }

  paint(layer, [row, column], value) {
    const { scene } = this;
    const isEnd = [...scene.starts, ...scene.goals].some(([r, c]) => r === row && c === column);
    const old = scene[layer] ? scene[layer][row][column] : 0;
    if (old === value || (isEnd && value === null)) return;
    const rows = scene[layer] ?? scene.costs.map((cells) => cells.map(() => 0));
    this.scene = { ...scene, [layer]: rows.with(row, rows[row].with(column, value)) };
    if (this.scene.heights?.[row][column] === null) this.paint("heights", [row, column], 0);
  }
}

/** A scene whose heights have all been rubbed out is no hill. */
function levelled(scene) {
  return scene.heights?.every((row) => row.every((height) => height === 0))
    ? { ...scene, heights: undefined }
    : scene;
}

/** The cells between two, with no diagonal gap for a path to slip through. */
function* line([row, column], [lastRow, lastColumn]) {
  const [rows, columns] = [Math.abs(lastRow - row), Math.abs(lastColumn - column)];
  yield [row, column];
  for (let down = 0, across = 0; down + across < rows + columns; ) {
    if ((down + 0.5) * columns < (across + 0.5) * rows) down++;
    else across++;
    yield [row + down * Math.sign(lastRow - row), column + across * Math.sign(lastColumn - column)];
  }
}

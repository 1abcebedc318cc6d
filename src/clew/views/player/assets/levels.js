// Draws a volume: its levels side by side or, of many, one at a time and the view from above.

import { BoardPainter } from "./board.js";
import { css, Painter } from "./painter.js";

const MOST_ABREAST = 12; // as in levels.py

/** One level or, with none, all of them from above. */
class FlatPainter extends BoardPainter {
  constructor(board, level) {
    super(board);
    this.area = board.rows * board.columns;
    this.show(level);
  }

  show(level) {
    [this.level, this.first] = [level, (level ?? 0) * this.area];
  }

  holds(place) {
    return place >= 0 && (this.level === null || Math.floor(place / this.area) === this.level);
  }

  leaps(a, b) {
    return !this.holds(a) || !this.holds(b) || super.leaps(a, b);
  }

  paintAll(overlay) {
    const own = { ...overlay, badSteps: overlay.badSteps?.filter((step) => !this.leaps(...step)) };
    for (const name of ["starts", "goals", "stops", "faults", "neighbours"])
      own[name] = overlay[name]?.filter((place) => this.holds(place));
    for (const name of ["current", "selected"]) if (!this.holds(own[name])) own[name] = -1;
    if (this.level === null) own.replay = overlay.replay && this.flattened(overlay.replay);
    super.paintAll(own);
    this.paintStairs(overlay.path);
  }

  /** As much of a replay as the ground needs. */
  flattened({ roles, run }) {
    const highest = new Uint8Array(this.area);
    for (const place of run.places)
      highest[place % this.area] = Math.max(highest[place % this.area], roles[place]);
    return { roles: highest, isLabelled: () => false };
  }

  /** Where the path leaves, a disc has the number of the level that it goes to. */
  paintStairs(path) {
    const { scale } = this.view;
    path.slice(0, -1).forEach((place, i) => {
      if (!this.holds(place) || this.holds(path[i + 1])) return;
      const [roomy, radius] = [scale >= 20, Math.max(7, scale * 0.2)];
      const [x, y] = this.screen(place).map((at) => at + roomy * (scale / 2 - radius));
      this.shape(css(this.colours.path), (pen) => pen.arc(x, y, roomy ? radius : 2.5, 0, 7));
      const level = String(Math.floor(path[i + 1] / this.area));
      if (roomy) this.write(level, x, y + 1, radius * 1.2, css(this.colours.paper));
    });
  }
}

export class LevelsPainter extends Painter {
  /** @param {import("./types.js").Board} board */
  constructor(board) {
    super();
    const { levels, rows, columns } = board;
    const { shades, size, margin, largest, area } = new FlatPainter(board, 0);
    Object.assign(this, { board, shades, size, margin, largest, area });
    this.isStack = levels > MOST_ABREAST;
    const level = (_, number) => new FlatPainter({ ...board, shades }, number);
    this.flats = Array.from({ length: this.isStack ? 1 : levels }, level);
    if (this.isStack)
      this.flats.push(new FlatPainter({ ...board, shades: this.fromAbove(), notes: {} }, null));
    const count = this.flats.length;
    this.gutter = Math.max(0.6, Math.max(rows, columns) / 10);
    this.pitch = [columns + this.gutter, rows + this.gutter];
    this.abreast = Math.min(count, Math.ceil(Math.sqrt((2 * count * rows) / columns)));
    this.width = this.abreast * this.pitch[0] - this.gutter;
    this.height = Math.ceil(count / this.abreast) * this.pitch[1];
  }

  /** Darker where more is wall. */
  fromAbove() {
    const walls = new Float32Array(this.area);
    for (let place = 0; place < this.size; place++)
      walls[place % this.area] += this.shades[place] === 255;
    const [{ levels }, most] = [this.board, walls.reduce((a, b) => Math.max(a, b), 1)];
    return Uint8Array.from(walls, (count) =>
      count < levels ? Math.ceil(204 * Math.sqrt(count / most)) : 255,
    );
  }

  levelOf(place) {
    return Math.floor(place / this.area);
  }

  cornerOf(flat) {
    const number = this.flats.indexOf(flat);
    const [column, row] = [number % this.abreast, Math.floor(number / this.abreast)];
    return [column * this.pitch[0], row * this.pitch[1] + this.gutter];
  }

  point(place) {
    const flat = this.flats.find((each) => each.holds(place));
    return flat.point(place).map((at, axis) => at + this.cornerOf(flat)[axis]);
  }

  /** The view from above stands for the level on show. */
  placeAt(x, y) {
    for (const flat of this.flats) {
      const [left, top] = this.cornerOf(flat);
      const place = (this.isStack ? this.flats[0] : flat).placeAt(x - left, y - top);
      if (place >= 0) return place;
    }
    return -1;
  }

  /** Past the side of a level lies the next. */
  beside(place, dx, dy) {
    const [{ columns }, [row, column]] = [this.board, this.flats[0].cell(place)];
    if (dy) return row + dy >= 0 && row + dy < this.board.rows ? place + dy * columns : -1;
    const crosses = column + dx < 0 || column + dx >= columns;
    const next = place + dx * (1 + crosses * (this.area - columns));
    return next >= 0 && next < this.size ? next : -1;
  }

  name(place) {
    return `(${this.levelOf(place)}, ${this.flats[0].cell(place).join(", ")})`;
  }

  paintAll(overlay) {
    const { context, view, colours } = this;
    for (const flat of this.flats) {
      const [x, y] = this.cornerOf(flat).map(
        (at, axis) => at * view.scale + [view.x, view.y][axis],
      );
      flat.paint(context, { ...view, x, y }, colours, overlay);
      const size = Math.min(14, this.gutter * view.scale * 0.8);
      context.textAlign = "left";
      const title = flat.level === null ? "from above" : `level ${flat.level}`;
      this.write(title, x, y - size * 0.6, size, css(colours.ink));
    }
  }
}

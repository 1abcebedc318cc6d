// Draws a grid of cells on a canvas.

import { bytesOf, figure } from "./dom.js";
import { css, Painter } from "./painter.js";
import { UNSEEN } from "./replay.js";

export class BoardPainter extends Painter {
  /** The place of the top left cell, which is not 0 on an upper level. */
  first = 0;
  /** From columns and rows to the stage's units, as a canvas's transform takes it. */
  warp = [1, 0, 0, 1, 0, 0];
  /** Where a note goes, left of the centre and above it. */
  corner = [0.46, 0.32];

  /** @param {import("./types.js").Board} board Its shades may also be bytes. */
  constructor(board) {
    super();
    this.board = board;
    this.shades = typeof board.shades === "string" ? bytesOf(board.shades) : board.shades;
    this.fences = board.fences && bytesOf(board.fences);
    [this.width, this.height, this.size] = [board.columns, board.rows, this.shades.length];
    [this.margin, this.largest] = [2, 100];
  }

  cell(place) {
    const { rows, columns } = this.board;
    return [Math.floor(place / columns) % rows, place % columns];
  }

  centre([row, column]) {
    return [column + 0.5, row + 0.5];
  }

  /** The row and the column at a point, which may lie beyond the map. */
  cellAt(x, y) {
    return [Math.floor(y), Math.floor(x)];
  }

  point(place) {
    return this.centre(this.cell(place));
  }

  placeOf([row, column]) {
    const { rows, columns } = this.board;
    const inside = row >= 0 && column >= 0 && row < rows && column < columns;
    return inside ? this.first + row * columns + column : -1;
  }

  placeAt(x, y) {
    return this.placeOf(this.cellAt(x, y));
  }

  /** The place that an arrow key leads to. */
  beside(place, dx, dy) {
    const [row, column] = this.cell(place);
    return this.placeOf([row + dy, column + dx]);
  }

  name(place) {
    const origin = this.board.origin.map(BigInt);
    return `(${this.cell(place)
      .map((at, axis) => origin[axis] + BigInt(at))
      .join(", ")})`;
  }

  leaps(a, b) {
    const [[ay, ax], [by, bx]] = [this.cell(a), this.cell(b)];
    return (
      this.board.reach > 0 && Math.max(Math.abs(ax - bx), Math.abs(ay - by)) > this.board.reach
    );
  }

  /** The columns and the rows that are in view: left, right, top and bottom. */
  get window() {
    const { scale, x, y, width, height } = this.view;
    const corners = [0, width].flatMap((across) =>
      [0, height].map((down) => this.cellAt((across - x) / scale, (down - y) / scale)),
    );
    return [1, 0].flatMap((axis) => [
      Math.max(0, Math.min(...corners.map((cell) => cell[axis])) - 1),
      Math.min(
        axis ? this.board.columns : this.board.rows,
        Math.max(...corners.map((cell) => cell[axis])) + 2,
      ),
    ]);
  }

  *within([left, right, top, bottom]) {
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) yield this.placeOf([row, column]);
  }

  paintAll(overlay) {
    const [{ scale }, window] = [this.view, this.window];
    if (window[0] >= window[1] || window[2] >= window[3]) return;
    this.paintGround(window, overlay.replay?.roles);
    if (scale >= 2) this.paintLines(window);
    const written = scale >= 12;
    this.paintPath(overlay, Math.max(2, scale * (scale >= 24 ? 0.16 : 0.4)));
    const few = overlay.starts.length + overlay.goals.length < 20;
    this.paintMarks(overlay, Math.max(scale * 0.4, few ? 6 : 1));
    if (written) this.paintWriting(window, overlay);
    overlay.parade?.paint(
      this,
      Math.max(scale * 0.42, overlay.parade.isFew ? 4 : Math.min(scale / 2 + 0.5, 4.5)),
      overlay.chosen,
    );
    this.paintFaults(overlay, Math.max(scale * 0.4, 6));
  }

  /** A pixel a cell, or fewer where cells are smaller than pixels, stretched to fit. */
  paintGround([left, right, top, bottom], roles) {
    const { context, view, shades } = this;
    const stride = Math.max(1, Math.floor(1 / (view.scale * devicePixelRatio))) | 1;
    const image = new ImageData(
      Math.ceil((right - left) / stride),
      Math.ceil((bottom - top) / stride),
    );
    const table = new Uint8ClampedArray(3 * 256 * 4);
    for (let i = 0; i < 3 * 256; i++) table.set([...this.fill(i & 255, i >> 8), 255], 4 * i);
    const [pixels, inks] = [new Uint32Array(image.data.buffer), new Uint32Array(table.buffer)];
    for (let row = top, i = 0; row < bottom; row += stride) {
      const start = this.placeOf([row, 0]);
      for (let place = start + left; place < start + right; place += stride) {
        pixels[i++] = inks[(roles ? roles[place] << 8 : 0) | shades[place]];
      }
    }
    this.buffer ??= document.createElement("canvas");
    Object.assign(this.buffer, { width: image.width, height: image.height });
    this.buffer.getContext("2d").putImageData(image, 0, 0);
    context.imageSmoothingEnabled = view.scale * devicePixelRatio < 2;
    context.save();
    context.transform(view.scale, 0, 0, view.scale, view.x, view.y);
    context.transform(...this.warp);
    context.drawImage(this.buffer, left, top, right - left, bottom - top);
    context.restore();
  }

  paintLines([left, right, top, bottom]) {
    const { scale, x, y } = this.view;
    const line = (pen, column, row, across, down) => {
      pen.moveTo(x + column * scale, y + row * scale);
      pen.lineTo(x + (column + across) * scale, y + (row + down) * scale);
    };
    if (this.fences) {
      const { wall, ink, floor } = this.colours;
      this.stroke(css(floor[0] > 128 ? wall : ink), Math.max(1, scale / 8), (pen) => {
        for (let row = top; row < bottom; row++) {
          for (let column = left; column < right; column++) {
            const sides = this.fences[row * this.width + column];
            if (sides & 1) line(pen, column, row, 1, 0);
            if (sides & 2) line(pen, column, row + 1, 1, 0);
            if (sides & 4) line(pen, column, row, 0, 1);
            if (sides & 8) line(pen, column + 1, row, 0, 1);
          }
        }
      });
    } else if (scale >= 8) {
      this.stroke(css(this.colours.wall, 0.16), 1, (pen) => {
        for (let row = top; row <= bottom; row++) line(pen, left, row, right - left, 0);
        for (let column = left; column <= right; column++) line(pen, column, top, 0, bottom - top);
      });
    }
  }

  /** With room, a reached cell shows its cost so far, and its note moves to the corner. */
  paintWriting(window, { replay, starts, goals, stops = [], walker }) {
    const { scale } = this.view;
    const marked = new Set([...starts, ...goals, ...stops, walker?.place]);
    for (const place of this.within(window)) {
      const [note, role] = [this.board.notes[place], replay?.roles[place] ?? UNSEEN];
      const numbered = scale >= 24 && replay?.isLabelled(place);
      if (marked.has(place) || !(note || numbered)) continue;
      const [x, y] = this.screen(place);
      const fill = this.fill(this.shades[place], role);
      const ink = fill[0] + fill[1] + fill[2] > 400 ? "#1e212a" : "#f0f2f6";
      const fit = (text, size) => Math.min(size, (1.55 * scale) / text.length);
      const cornered = note && scale >= 32;
      if (cornered) {
        this.context.textAlign = "left";
        this.write(
          note,
          x - scale * this.corner[0],
          y - scale * this.corner[1],
          fit(note, Math.max(10, scale / 5)),
          ink,
        );
        this.context.textAlign = "center";
      }
      if (!numbered) {
        if (!cornered) this.write(note, x, y, fit(note, Math.min(13, scale * 0.55)), ink);
        continue;
      }
      const { cost, estimate } = replay.about(replay.occupants[place]);
      const text = figure(cost, 1);
      this.write(text, x, y, fit(text, Math.min(22, scale * 0.42)), ink, css(fill));
      if (estimate && scale >= 44)
        this.write(`+${figure(estimate, 1)}`, x, y + scale * 0.34, 9, ink, css(fill));
    }
  }
}

// Draws a grid of cells on a canvas.

import { bytesOf, figure } from "./dom.js";
import { css, Painter } from "./painter.js";
import { UNSEEN } from "./replay.js";

export class BoardPainter extends Painter {
  /** @param {import("./types.js").Board} board Its shades may also be bytes. */
  constructor(board) {
    super();
    this.board = board;
    this.shades = typeof board.shades === "string" ? bytesOf(board.shades) : board.shades;
    this.fences = board.fences && bytesOf(board.fences);
    [this.width, this.height, this.size] = [board.columns, board.rows, this.shades.length];
    [this.margin, this.largest] = [2, 100];
  }

  point(place) {
    return [(place % this.width) + 0.5, Math.floor(place / this.width) + 0.5];
  }

  placeAt(x, y) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? Math.floor(y) * this.width + Math.floor(x) : -1;
  }

  /** The place that an arrow key leads to. */
  beside(place, dx, dy) {
    const [x, y] = this.point(place);
    return this.placeAt(x + dx, y + dy);
  }

  name(place) {
    const [top, left] = this.board.origin.map(BigInt);
    return `(${top + BigInt(Math.floor(place / this.width))}, ${left + BigInt(place % this.width)})`;
  }

  leaps(a, b) {
    const [[ax, ay], [bx, by]] = [this.point(a), this.point(b)];
    return (
      this.board.reach > 0 && Math.max(Math.abs(ax - bx), Math.abs(ay - by)) > this.board.reach
    );
  }

  paintAll(overlay) {
    const { scale, x, y, width, height } = this.view;
    const within = (from, length, cells) => [
      Math.max(0, Math.floor(-from / scale)),
      Math.min(cells, Math.ceil((length - from) / scale)),
    ];
    const window = [...within(x, width, this.width), ...within(y, height, this.height)];
    if (window[0] >= window[1] || window[2] >= window[3]) return;
    this.paintGround(window, overlay.replay?.roles);
    if (scale >= 2) this.paintLines(window);
    const written = scale >= 12;
    this.paintPath(overlay, Math.max(2, scale * (scale >= 24 ? 0.16 : 0.4)));
    const few = overlay.starts.length + overlay.goals.length < 20;
    this.paintMarks(overlay, Math.max(scale * 0.4, few ? 6 : 1));
    if (written) this.paintWriting(window, overlay);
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
      for (let place = row * this.width + left; place < row * this.width + right; place += stride) {
        pixels[i++] = inks[(roles ? roles[place] << 8 : 0) | shades[place]];
      }
    }
    this.buffer ??= document.createElement("canvas");
    Object.assign(this.buffer, { width: image.width, height: image.height });
    this.buffer.getContext("2d").putImageData(image, 0, 0);
    context.imageSmoothingEnabled = view.scale * devicePixelRatio < 2;
    const [x, y] = [view.x + left * view.scale, view.y + top * view.scale];
    context.drawImage(this.buffer, x, y, (right - left) * view.scale, (bottom - top) * view.scale);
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
  paintWriting([left, right, top, bottom], { replay, starts, goals, stops = [], walker }) {
    const { scale } = this.view;
    const marked = new Set([...starts, ...goals, ...stops, walker?.place]);
    for (let row = top; row < bottom; row++) {
      for (let place = row * this.width + left; place < row * this.width + right; place++) {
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
            x - scale * 0.46,
            y - scale * 0.32,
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
}

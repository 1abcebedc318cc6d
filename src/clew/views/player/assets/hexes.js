// Draws a grid of hexagons. Its geometry is the twin of hexes.py.

import { BoardPainter } from "./board.js";
import { css } from "./painter.js";

const [PITCH, RADIUS] = [Math.sqrt(3) / 2, 1 / Math.sqrt(3)];
const SMALLEST = 7; // in pixels; a smaller hex is drawn as a square

export class HexPainter extends BoardPainter {
  corner = [0.22, 0.3];

  constructor(board) {
    super(board);
    this.upright = board.layout.endsWith("q");
    const [lines, places] = this.turned([board.rows, board.columns]);
    const slip = Math.max(this.slip(lines - 1), this.slip(Math.max(lines - 2, 0)));
    [this.width, this.height] = this.turned([places + slip, (lines - 1) * PITCH + 2 * RADIUS]);
    const [shear, inset] = [board.layout === "axial" ? 0.5 : 0, RADIUS - PITCH / 2];
    this.warp = this.upright
      ? [PITCH, 0, 0, 1, inset, 0.25]
      : [1, 0, shear, PITCH, 0.25 - shear, inset];
    this.outline = [0, 1, 2, 3, 4, 5].map((sixth) => {
      const angle = (sixth * Math.PI) / 3;
      return this.turned([RADIUS * Math.sin(angle), RADIUS * Math.cos(angle)]);
    });
  }

  /** The sums are for lines that are rows. Where they are columns, the axes change places. */
  turned([one, other]) {
    return this.upright ? [other, one] : [one, other];
  }

  slip(line) {
    const { layout } = this.board;
    return (layout === "axial" ? line : (line + layout.startsWith("even")) & 1) / 2;
  }

  centre(cell) {
    const [line, place] = this.turned(cell);
    return this.turned([place + this.slip(line) + 0.5, line * PITCH + RADIUS]);
  }

  cellAt(x, y) {
    const [along, across] = this.turned([x, y]);
    const above = Math.floor((across - RADIUS) / PITCH);
    const [one, other] = [above, above + 1].map((line) =>
      this.turned([line, Math.floor(along - this.slip(line))]),
    );
    const gap = ([cx, cy]) => Math.hypot(cx - x, cy - y);
    return gap(this.centre(one)) <= gap(this.centre(other)) ? one : other;
  }

  /** The hexes on the line between two. It is nudged, so that it never runs along a side. */
  between(first, last) {
    const [[ax, ay], [bx, by]] = [this.centre(first), this.centre(last)];
    const steps = Math.ceil(4 * Math.hypot(bx - ax, by - ay)) || 1;
    return Array.from({ length: steps + 1 }, (_, i) =>
      this.cellAt(ax + ((bx - ax) * i) / steps + 1e-6, ay + ((by - ay) * i) / steps + 2e-6),
    );
  }

  paintGround(window, roles) {
    const { scale } = this.view;
    if (scale < SMALLEST) return super.paintGround(window, roles);
    const { context } = this;
    Object.assign(context, { lineWidth: 1, strokeStyle: css(this.colours.link, scale / 24) });
    for (const place of this.within(window)) {
      const [x, y] = this.screen(place);
      context.beginPath();
      for (const [dx, dy] of this.outline) context.lineTo(x + dx * scale, y + dy * scale);
      context.closePath();
      context.fillStyle = css(this.fill(this.shades[place], roles?.[place] ?? 0));
      context.fill();
      context.stroke();
    }
  }

  paintLines() {}
}

// What grids and diagrams draw alike: the path, the marks and the colours.

import { FRONTIER, UNSEEN } from "./replay.js";

const WALL = 255;
const ANGLES = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };
export const css = (colour, alpha = 1) => `rgb(${colour.join(" ")} / ${alpha})`;
export const mix = (a, b, share) => a.map((channel, i) => channel + (b[i] - channel) * share);

/**
 * What to draw over the stage.
 * @typedef {object} Overlay
 * @property {import("./replay.js").Replay} [replay]
 * @property {import("./parade.js").Parade} [parade]
 * @property {number} [chosen] Of its units.
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {number[]} path
 * @property {boolean} [faint] Whether the path is only the way being tried.
 * @property {number} [current]
 * @property {{place: number, heading: string}} [walker]
 * @property {number} [selected]
 * @property {number[]} [neighbours]
 * @property {number[]} [faults]
 * @property {number[][]} [badSteps]
 */

export class Painter {
  /** Sizes are in CSS pixels. `view` maps the stage's units to them. */
  paint(context, view, colours, overlay) {
    Object.assign(this, { context, view, colours });
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    this.paintAll(overlay);
  }

  screen(place) {
    const [x, y] = this.point(place);
    return [x * this.view.scale + this.view.x, y * this.view.scale + this.view.y];
  }

  stroke(colour, width, trace) {
    this.context.beginPath();
    trace(this.context);
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  shape(colour, trace) {
    this.stroke(css(this.colours.paper), 2, trace);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  write(text, x, y, size, colour, halo) {
    this.context.font = `${size}px system-ui, sans-serif`;
    if (halo) {
      Object.assign(this.context, { strokeStyle: halo, lineWidth: 3 });
      this.context.strokeText(text, x, y);
    }
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y);
  }

  paintPath({ path, faint }, width) {
    this.stroke(css(this.colours.path, faint ? 0.75 : 1), faint ? width * 0.6 : width, (pen) =>
      path.forEach((place, i) => {
        const leaps = !i || this.leaps(path[i - 1], place);
        pen[leaps ? "moveTo" : "lineTo"](...this.screen(place));
      }),
    );
  }

  holds() {
    return true;
  }

  leaps() {
    return false;
  }

  /** A start is a disc and a goal a star, so that they differ in shape as well as colour. */
  paintMarks({ starts, goals, walker, current, selected, neighbours = [], stops = [] }, radius) {
    const { colours } = this;
    const polygon = (place, corners, turn = 0) => {
      const [x, y] = this.screen(place);
      return (pen) => {
        for (const [reach, angle] of corners) {
          const [dx, dy] = [Math.cos(angle + turn), Math.sin(angle + turn)];
          pen.lineTo(x + radius * reach * dx, y + radius * reach * dy);
        }
        pen.closePath();
      };
    };
    const ring = (place, size) => (pen) => pen.arc(...this.screen(place), radius * size, 0, 7);
    const star = Array.from({ length: 10 }, (_, i) => [i % 2 ? 0.52 : 1.2, (i * Math.PI) / 5]);
    const dart = [
      [1, 0],
      [1.05, 2.35],
      [0.35, Math.PI],
      [1.05, -2.35],
    ];
    const diamond = [0, 1, 2, 3].map((quarter) => [0.9, (quarter * Math.PI) / 2]);
    for (const place of stops) this.shape(css(colours.goal), polygon(place, diamond));
    for (const place of starts) this.shape(css(colours.start), ring(place, 0.85));
    for (const place of goals) this.shape(css(colours.goal), polygon(place, star, ANGLES.up));
    if (walker) this.shape(css(colours.ink), polygon(walker.place, dart, ANGLES[walker.heading]));
    else if (current >= 0) this.stroke(css(colours.ink), 2, ring(current, 1.15));
    this.context.setLineDash([3, 4]);
    for (const place of neighbours) this.stroke(css(colours.ink), 2, ring(place, 1));
    this.context.setLineDash([]);
    if (selected >= 0) {
      const square = [1, 3, 5, 7].map((eighth) => [1.7, (eighth * Math.PI) / 4]);
      this.stroke(css(colours.paper), 4, polygon(selected, square));
      this.stroke(css(colours.ink), 2, polygon(selected, square));
    }
  }

  /** A cross sits at a place's corner, so that its writing can be read. */
  paintFaults({ faults = [], badSteps = [] }, radius) {
    const [fault, paper] = [css(this.colours.fault), css(this.colours.paper)];
    for (const step of badSteps) {
      const line = (pen) => step.map((place) => pen.lineTo(...this.screen(place)));
      this.stroke(paper, Math.max(5, radius / 2), line);
      this.context.setLineDash([6, Math.max(8, radius / 2)]);
      this.stroke(fault, Math.max(3, radius / 4), line);
      this.context.setLineDash([]);
    }
    for (const place of faults) {
      const [[left, top], size] = [this.screen(place), Math.max(7, radius * 0.4)];
      const [x, y, arm] = [left + radius * 0.8, top - radius * 0.8, size * 0.4];
      this.shape(fault, (pen) => pen.arc(x, y, size, 0, 7));
      this.stroke(paper, size / 4, (pen) => {
        for (const side of [-arm, arm]) {
          pen.moveTo(x - arm, y - side);
          pen.lineTo(x + arm, y + side);
        }
      });
    }
  }

  /** The colour of a shade of ground, in a role. */
  fill(shade, role) {
    const { wall, floor, heavy, visited, frontier, share } = this.colours;
    if (shade === WALL) return wall;
    if (role === FRONTIER) return frontier;
    const ground = mix(floor, heavy, shade / WALL);
    return role === UNSEEN ? ground : mix(ground, visited, share);
  }
}

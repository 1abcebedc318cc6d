// A crowd at any time, and how it is drawn: the twin of parade.py and tokens.py.

import { css, mix } from "./painter.js";

const FEW = 10;
const TRAIL = 3; // ticks
const boxRound = ([x, y], half) => [x - half, y - half, 2 * half, 2 * half];

export class Parade {
  time = 0;

  /** @param {import("./types.js").Crowd} crowd */
  constructor(crowd) {
    Object.assign(this, crowd);
    this.length = crowd.paths.reduce((most, path) => Math.max(most, path.length - 1), 0);
    this.isFew = crowd.paths.length <= FEW;
  }

  get tick() {
    return Math.floor(this.time);
  }

  placeOf(unit, tick = this.tick) {
    return this.paths[unit][Math.min(Math.max(tick, 0), this.paths[unit].length - 1)];
  }

  isHome(unit) {
    return this.tick >= this.paths[unit].length - 1 && this.placeOf(unit) === this.goals[unit];
  }

  unitAt(place) {
    return this.paths.findIndex((_, unit) => this.placeOf(unit) === place);
  }

  get faultTick() {
    return this.fault ? Math.min(this.fault.tick, this.length) : -1;
  }

  get faults() {
    return this.tick === this.faultTick ? this.fault.units.map((unit) => this.placeOf(unit)) : [];
  }

  get counts() {
    if (this.fault || !this.length) return "";
    const home = this.paths.filter((_, unit) => this.isHome(unit)).length;
    return `${home.toLocaleString()} home · ${(this.paths.length - home).toLocaleString()} on the way`;
  }

  /** What has just happened. `name` gives that of a place. */
  sentence(name) {
    const { tick, paths } = this;
    if (tick === (this.fault ? this.faultTick : this.length)) return this.ending;
    if (!tick) return "Each unit is at its start. At each tick it takes one step, or waits.";
    const moves = (unit) => this.placeOf(unit) !== this.placeOf(unit, tick - 1);
    if (paths.length > 4) {
      const moving = paths.filter((_, unit) => moves(unit)).length;
      const waiting = paths.filter((_, unit) => !moves(unit) && !this.isHome(unit)).length;
      return `Taking a step: ${moving.toLocaleString()}. Waiting on the way: ${waiting.toLocaleString()}.`;
    }
    const deed = (unit) => {
      if (this.isHome(unit)) return moves(unit) ? "arrives" : "is home";
      return moves(unit) ? `steps to ${name(this.placeOf(unit))}` : "waits";
    };
    return paths.map((_, unit) => `Unit ${unit} ${deed(unit)}.`).join(" ");
  }

  about(unit, name) {
    if (!(unit in this.goals)) return `Unit ${unit} has no goal.`;
    const [goal, arrival] = [name(this.goals[unit]), this.paths[unit].length - 1];
    const arrives = this.placeOf(unit, arrival) === this.goals[unit];
    return `Unit ${unit} is bound for ${goal}${arrives ? `, and is home for good at tick ${arrival}` : ""}.`;
  }

  /** Where a unit is on the screen, which may be between two places. */
  spot(painter, unit, time) {
    const [here, there] = [0, 1].map((more) => this.placeOf(unit, Math.floor(time) + more));
    const share = painter.leaps(here, there) ? 0 : time - Math.floor(time);
    return mix(painter.screen(here), painter.screen(there), share);
  }

  /** The unit that is `chosen` shows all its way. */
  paint(painter, radius, chosen) {
    const { context, colours } = painter;
    const units = [...this.paths.keys()].filter((unit) => painter.holds(this.placeOf(unit)));
    const paled = (unit, share) => css(mix(this.colours[unit], colours.floor, share));
    this.goals.forEach((goal, unit) => {
      if (!painter.holds(goal)) return;
      context.fillStyle = paled(unit, this.isFew ? 0 : 0.75);
      const box = boxRound(painter.screen(goal), radius * (this.isFew ? 1.05 : 0.8));
      if (!this.isFew) context.fillRect(...box);
      else painter.stroke(context.fillStyle, Math.max(1.5, radius / 8), (pen) => pen.rect(...box));
    });
    for (const unit of units) this.paintTrail(painter, unit, paled(unit, 0.5), radius);
    if (chosen >= 0) painter.paintPath({ path: this.paths[chosen] }, Math.max(2, radius / 3));
    for (const unit of units) {
      const [x, y] = this.spot(painter, unit, this.time);
      context.beginPath();
      if (this.isHome(unit) && !this.isFew) context.rect(...boxRound([x, y], radius * 0.8));
      else context.arc(x, y, radius, 0, 7);
      context.fillStyle = css(this.colours[unit]);
      context.fill();
      const size = Math.min(radius * Math.min(1.25, 2.4 / String(unit).length), 28);
      if (radius >= 7) painter.write(unit, x, y + size / 16, size, "#fff");
      if (unit === chosen)
        painter.stroke(css(colours.ink), 2, (pen) => pen.arc(x, y, radius + 3, 0, 7));
    }
  }

  paintTrail(painter, unit, ink, radius) {
    const from = Math.max(0, this.time - TRAIL);
    if (from >= this.paths[unit].length - 1 || this.time === this.length) return;
    painter.stroke(ink, Math.max(1, radius * (this.isFew ? 0.3 : 0.7)), (pen) => {
      pen.moveTo(...this.spot(painter, unit, from));
      for (let tick = Math.floor(from) + 1; tick <= this.tick; tick++) {
        const [before, place] = [this.placeOf(unit, tick - 1), this.placeOf(unit, tick)];
        pen[painter.leaps(before, place) ? "moveTo" : "lineTo"](...painter.screen(place));
      }
      pen.lineTo(...this.spot(painter, unit, this.time));
    });
  }
}

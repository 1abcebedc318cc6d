// Draws nodes and links on a canvas.

import { figure } from "./dom.js";
import { css, Painter } from "./painter.js";
import { UNSEEN } from "./replay.js";

export class DiagramPainter extends Painter {
  /** @param {import("./types.js").Diagram} diagram */
  constructor(diagram) {
    super();
    this.diagram = diagram;
    this.size = diagram.names.length;
    const span = (axis) =>
      diagram.points.reduce((most, at, i) => (i % 2 === axis && at > most ? at : most), 1);
    [this.width, this.height] = [span(0), span(1)];
    const { links, directed } = diagram;
    const pairs =
      directed && links.length <= 10000 ? links.map((_, i) => i).filter((i) => i % 2 === 0) : [];
    this.pairs = new Set(pairs.map((i) => `${links[i]} ${links[i + 1]}`));
    [this.margin, this.largest] = [36, (160 * Math.sqrt(this.size)) / 100000];
  }

  point(place) {
    return [this.diagram.points[2 * place], this.diagram.points[2 * place + 1]];
  }

  placeAt(x, y) {
    let [best, least] = [-1, 24 / this.view.scale];
    for (let place = 0; place < this.size; place++) {
      const gap = Math.hypot(
        this.diagram.points[2 * place] - x,
        this.diagram.points[2 * place + 1] - y,
      );
      if (gap < least) [best, least] = [place, gap];
    }
    return best;
  }

  beside(place, dx, dy) {
    return (place + dx + dy + this.size) % this.size;
  }

  name(place) {
    return this.diagram.names[place];
  }

  /** A link's ends on screen. Where there is a way back, each keeps `aside` to its own right. */
  ends(from, to, aside) {
    const [[ax, ay], [bx, by]] = [this.screen(from), this.screen(to)];
    const twinned = this.pairs.size && this.pairs.has(`${to} ${from}`);
    const share = twinned ? aside / (Math.hypot(bx - ax, by - ay) || 1) : 0;
    const [dx, dy] = [(ay - by) * share, (bx - ax) * share];
    return [ax + dx, ay + dy, bx + dx, by + dy];
  }

  paintAll(overlay) {
    const { context, view, colours } = this;
    const { links, costs, directed, points } = this.diagram;
    const spacing = view.scale * this.diagram.spacing;
    const radius = Math.min(12, Math.max(1, spacing * 0.2));
    const shown = [];
    for (let place = 0; place < this.size; place++) {
      const [x, y] = [
        points[2 * place] * view.scale + view.x,
        points[2 * place + 1] * view.scale + view.y,
      ];
      if (x > -40 && y > -40 && x < view.width + 40 && y < view.height + 40) shown.push(place);
    }
    // Among this many nodes, the links would be a slow grey smear.
    if (shown.length <= 5000)
      this.paintLinks(new Set(shown), links, directed && radius > 2 && Math.max(radius, 6));
    const roles = overlay.replay?.roles;
    if (radius < 2) this.paintDots(shown, roles);
    if (radius >= 5) this.paintPath(overlay, radius / 2);
    for (const place of radius < 2 ? [] : shown) {
      this.stroke(css(colours.link), radius < 5 ? 0.5 : 2, (pen) =>
        pen.arc(...this.screen(place), radius, 0, 7),
      );
      context.fillStyle = css(this.fill(0, roles?.[place] ?? UNSEEN));
      context.fill();
    }
    if (radius < 5) this.paintPath(overlay, 4);
    const [ink, paper] = [css(colours.ink), css(colours.paper)];
    if (spacing > 60 && costs.some((cost) => cost !== 1)) {
      costs.forEach((cost, i) => {
        const [ax, ay, bx, by] = this.ends(links[2 * i], links[2 * i + 1], 13);
        const [x, y, size] = [(ax + bx) / 2, (ay + by) / 2, costs.length <= 30 ? 14 : 11];
        if (size > 11) this.shape(paper, (pen) => pen.arc(x, y, 9, 0, 7));
        this.write(figure(cost), x, y, size, css(colours.ink, 0.8), paper);
      });
    }
    this.paintMarks(overlay, Math.max(6, radius * 1.1));
    overlay.parade?.paint(this, Math.max(3, radius * 1.1), overlay.chosen);
    this.paintFaults(overlay, Math.max(6, radius * 1.1));

    // The ends are named first, and a name is left out where it would cover another.
    const taken = [];
    const named = [...overlay.starts, ...overlay.goals, ...(shown.length <= 150 ? shown : [])];
    for (const place of new Set(named.slice(0, 200))) {
      const known = overlay.replay?.isLabelled(place)
        ? `: ${figure(overlay.replay.about(overlay.replay.occupants[place]).cost)}`
        : "";
      const [name, [middle, y]] = [this.name(place), this.screen(place)];
      const text = (name.length > 30 ? `${name.slice(0, 29)}…` : name) + known;
      if (middle < 0 || middle > view.width) continue;
      // Cut off by the edge, 10 would read as 1.
      context.font = "12px system-ui, sans-serif";
      const half = context.measureText(text).width / 2 + 2;
      const x = Math.max(Math.min(middle, view.width - half), half);
      if (taken.some(([u, v, other]) => Math.abs(x - u) < half + other && Math.abs(y - v) < 13))
        continue;
      taken.push([x, y, half]);
      this.write(text, x, y + Math.max(6, radius) + 11, 12, ink, paper);
    }
  }

  paintLinks(shown, links, arrows) {
    this.stroke(css(this.colours.link), shown.size < 100 ? 1.5 : 0.8, (pen) => {
      for (let i = 0; i < links.length; i += 2) {
        if (!shown.has(links[i]) && !shown.has(links[i + 1])) continue;
        const [ax, ay, bx, by] = this.ends(links[i], links[i + 1], 4);
        pen.moveTo(ax, ay);
        pen.lineTo(bx, by);
        const back = Math.atan2(ay - by, ax - bx);
        const [tipX, tipY] = [
          bx + Math.cos(back) * 1.4 * arrows,
          by + Math.sin(back) * 1.4 * arrows,
        ];
        for (const spread of arrows ? [-0.4, 0.4] : []) {
          pen.moveTo(tipX, tipY);
          pen.lineTo(
            tipX + Math.cos(back + spread) * arrows,
            tipY + Math.sin(back + spread) * arrows,
          );
        }
      }
    });
  }

  /** Straight into pixels, which is far quicker than a shape for each of many nodes. */
  paintDots(shown, roles) {
    const { view, colours, diagram } = this;
    const image = new ImageData(Math.ceil(view.width / 2), Math.ceil(view.height / 2));
    const table = [colours.link, colours.visited, colours.frontier].flatMap((ink) => [...ink, 255]);
    const [pixels, inks] = [
      new Uint32Array(image.data.buffer),
      new Uint32Array(Uint8Array.from(table).buffer),
    ];
    for (const place of shown) {
      const x = (diagram.points[2 * place] * view.scale + view.x) >> 1;
      const y = (diagram.points[2 * place + 1] * view.scale + view.y) >> 1;
      const [role, at] = [roles?.[place] ?? UNSEEN, y * image.width + x];
      if (x >= 0 && x < image.width && (role || !pixels[at])) pixels[at] = inks[role];
    }
    this.buffer ??= document.createElement("canvas");
    Object.assign(this.buffer, { width: image.width, height: image.height });
    this.buffer.getContext("2d").putImageData(image, 0, 0);
    this.context.drawImage(this.buffer, 0, 0, 2 * image.width, 2 * image.height);
  }
}

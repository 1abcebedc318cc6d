// A canvas that zooms and pans, and turns pointers and keys into places on a stage.

import { h } from "./dom.js";

// How near a press must be to grab the start or the goal, in pixels.
const [FINGER, MARK] = [22, 7];
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export class Viewport {
  /** @param {import("./player.js").Player} player All its viewports share one camera. */
  constructor(player) {
    this.player = player;
    this.pointers = new Map();
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      onpointerdown: (event) => this.down(event),
      onpointermove: (event) => this.move(event),
      onpointerup: (event) => this.up(event),
      onpointercancel: (event) => this.up(event),
      // A swipe scrolls the page, unless it draws, pans or pinches.
      ontouchmove: (event) =>
        (this.stroke || this.pointers.size > 1 || player.camera.zoom > 1) &&
        event.cancelable &&
        event.preventDefault(),
      onkeydown: (event) => this.key(event),
      onwheel: (event) => {
        event.preventDefault();
        this.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, event.offsetX, event.offsetY);
      },
    });
    this.observer = new ResizeObserver(() => player.render());
    this.observer.observe(this.canvas);
  }

  /** The scale and offset that take the stage's units to pixels. */
  get view() {
    const { painter, camera } = this.player;
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    const room = (length) => Math.max(length - 2 * painter.margin, length / 2);
    const fit = Math.min(
      room(width) / painter.width,
      room(height) / painter.height,
      painter.largest,
    );
    const scale = fit * camera.zoom;
    const x = width / 2 - camera.x * painter.width * scale;
    return { scale, width, height, x, y: height / 2 - camera.y * painter.height * scale };
  }

  paint(colours, overlay) {
    const { view, canvas } = this;
    const [width, height] = [view.width, view.height].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
    this.player.painter.paint(context, view, colours, overlay);
  }

  /** Zoom, keeping one point still. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const { camera } = this.player;
    const zoom = Math.min(Math.max(camera.zoom * factor, 1), 1000);
    [factor, camera.zoom] = [zoom / camera.zoom, zoom];
    this.pan((1 - factor) * (x - this.view.width / 2), (1 - factor) * (y - this.view.height / 2));
  }

  pan(dx, dy) {
    const { camera, painter } = this.player;
    const { scale } = this.view;
    const held = (at) => (camera.zoom === 1 ? 0.5 : Math.min(Math.max(at, 0), 1));
    camera.x = held(camera.x - dx / scale / painter.width);
    camera.y = held(camera.y - dy / scale / painter.height);
    this.player.render();
  }

  /** Where a pointer is, in the stage's units. */
  pointOf({ offsetX, offsetY }) {
    const { scale, x, y } = this.view;
    return [(offsetX - x) / scale, (offsetY - y) / scale];
  }

  /** The row and the column under a pointer, which may lie beyond the map. */
  cellOf(event) {
    return this.player.painter.cellAt(...this.pointOf(event));
  }

  down(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.travelled = this.pointers.size > 1 ? Infinity : 0;
    this.stroke?.cancel(); // the first finger of a pinch meant no stroke
    const edits = this.pointers.size === 1 && event.button === 0 && !event.shiftKey;
    const reach = (event.pointerType === "touch" ? FINGER : MARK) / this.view.scale;
    this.stroke = edits ? this.player.editor?.begin(this.cellOf(event), reach) : undefined;
  }

  /** Pan just enough to show a place. */
  reveal(place) {
    const { scale, x, y, width, height } = this.view;
    const [across, down] = this.player.painter.point(place).map((at) => at * scale);
    const shift = (at, length) => {
      const margin = Math.min(scale, length / 2, 60);
      return Math.min(Math.max(at, margin), length - margin) - at;
    };
    this.pan(shift(x + across, width), shift(y + down, height));
  }

  move(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const now = [event.offsetX, event.offsetY];
    const other = [...this.pointers.values()].find((point) => point !== last);
    this.pointers.set(event.pointerId, now);
    this.travelled += Math.hypot(now[0] - last[0], now[1] - last[1]);
    if (this.stroke) return this.stroke.extend(this.cellOf(event));
    const gap = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
    if (other) this.zoom(gap(now) / gap(last), (now[0] + other[0]) / 2, (now[1] + other[1]) / 2);
    this.pan((now[0] - last[0]) / this.pointers.size, (now[1] - last[1]) / this.pointers.size);
  }

  up(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    if (this.stroke) this.stroke.end();
    else if (this.travelled < 6 && event.type === "pointerup")
      this.player.select(this.player.painter.placeAt(...this.pointOf(event)));
    this.stroke = undefined;
  }

  /** On the map, up or down chooses a place. Then all four arrows move it, until Escape. */
  key(event) {
    const { player } = this;
    const [arrow, chosen] = [ARROWS[event.key], player.selected >= 0];
    if (arrow && (chosen || player.editor || arrow[1])) {
      const place = chosen
        ? player.painter.beside(player.selected, ...arrow)
        : (player.marks.starts[0] ?? 0);
      if (place >= 0) player.select(place);
      this.reveal(player.selected);
    } else if (event.key === "Enter" && chosen) {
      player.editor?.begin(player.painter.cell(player.selected))?.end();
    } else if (event.key === "Escape" && chosen) player.select(-1);
    else return;
    event.preventDefault();
  }
}

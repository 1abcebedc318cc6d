// The player: searches side by side on one timeline. It replays events, and never searches.

import { BoardPainter } from "./board.js";
import { DiagramPainter } from "./diagram.js";
import { h, iconButton, setIcon } from "./dom.js";
import { HexPainter } from "./hexes.js";
import { Lane } from "./lane.js";
import { LevelsPainter } from "./levels.js";
import { Parade } from "./parade.js";
import { Replay } from "./replay.js";

const [SECONDS, CROWD_SECONDS] = [10, 30];
const TABS = { map: "Map", code: "Pseudocode", frontier: "Frontier" };
const DARK = matchMedia("(prefers-color-scheme: dark)");
export const STILL = matchMedia("(prefers-reduced-motion: reduce)");

function themeName() {
  return document.documentElement.dataset.theme ?? (DARK.matches ? "dark" : "light");
}

export function themeButton() {
  return iconButton("theme", "Switch between light and dark", () => {
    document.documentElement.dataset.theme = themeName() === "dark" ? "light" : "dark";
  });
}

function painterFor(stage) {
  if (stage.names) return new DiagramPainter(stage);
  if (stage.levels) return new LevelsPainter(stage);
  return stage.layout ? new HexPainter(stage) : new BoardPainter(stage);
}

export class Player {
  /** Something with begin(cell, reach), which may give a stroke: extend(cell), end(), cancel(). */
  editor = null;
  /** Called with the place chosen, or -1. */
  onselect = null;
  /** Called by Play where there is no search to play. Without it, Play is disabled then. */
  onretry = null;
  hint = h("li.hint", {}, "Click a place to learn more of it. Scroll or pinch to zoom.");
  remark = "";
  lanes = [];
  selected = -1;
  /** Of a crowd, the unit that was at the place selected. */
  chosen = -1;
  position = 0;
  length = 0;
  playing = false;

  constructor(root, palette) {
    Object.assign(this, { root, palette });
    this.toggle = iconButton("play", "Play", () =>
      this.playing ? this.jump(this.step) : this.play(),
    );
    this.toggle.classList.add("primary");
    this.scrubber = h("input.scrubber", {
      type: "range",
      "aria-label": "Step",
      oninput: () => this.jump(+this.scrubber.value),
    });
    this.clock = h("span.clock");
    const speeds = [0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10];
    this.speed = h(
      "select",
      { "aria-label": "Speed" },
      ...speeds.map((value) => h("option", { value }, `${value}×`)),
    );
    this.speed.value = 1;
    this.level = h("input", { type: "range", oninput: () => this.showLevel(+this.level.value) });
    this.lift = h("label.lift", {}, "Level ", this.level);
    const zoom = (factor) => () => this.lanes[0].viewport.zoom(factor);
    this.controls = h(
      "div.controls",
      { role: "group", "aria-label": "Playback" },
      iconButton("first", "Go to the start", () => this.jump(0)),
      iconButton("back", "Step back", () => this.jump(this.step - 1)),
      this.toggle,
      iconButton("next", "Step forward", () => this.jump(this.step + 1)),
      iconButton("last", "Go to the end", () => this.jump(this.length)),
      this.speed,
      h("div.timeline", {}, this.scrubber, this.clock),
      this.lift,
      h(
        "div.zoom",
        {},
        iconButton("minus", "Zoom out", zoom(1 / 1.5)),
        iconButton("plus", "Zoom in", zoom(1.5)),
        iconButton("fit", "Fit the map", zoom(0)),
      ),
    );
    this.track = h("div.lanes");
    this.verdict = h("p.verdict");
    const keys = [
      "unit",
      "home",
      "start",
      "goal",
      "stop",
      "path",
      "visited",
      "frontier",
      "heavy",
      "wall",
    ];
    this.legend = h(
      "ul.legend",
      { "aria-label": "Legend" },
      ...keys.map((key) => h(`li.${key}`, {}, key === "home" ? "its goal" : key)),
      this.hint,
    );
    const tab = ([key, name]) =>
      h("button", { type: "button", value: key, onclick: () => this.show(key) }, name);
    this.tabs = h(
      "div.tabs",
      { role: "group", "aria-label": "Show" },
      ...Object.entries(TABS).map(tab),
    );
    this.show("map");
    root.classList.add("player");
    root.replaceChildren(
      this.controls,
      this.track,
      this.verdict,
      h("footer", {}, this.tabs, this.legend),
    );

    document.addEventListener("keydown", (event) => this.key(event));
    DARK.addEventListener("change", () => this.render());
    new MutationObserver(() => this.render()).observe(document.documentElement, {
      attributeFilter: ["data-theme"],
    });
  }

  /** Where there is no room for all, which part of each search to show. */
  show(tab) {
    this.root.dataset.tab = tab;
    for (const button of this.tabs.children) button.ariaPressed = button.value === tab;
  }

  /** Forget the zoom and the chosen place, which were for another map. */
  refit() {
    [this.camera, this.selected] = [{ zoom: 1, x: 0.5, y: 0.5 }, -1];
  }

  get step() {
    return Math.floor(this.position);
  }

  /**
   * @param {import("./types.js").Script} script With no runs, it shows the stage and its `marks`.
   * @param {"play" | "end"} then
   */
  load({ stage, runs, verdict = "", marks, instead, opening, crowd }, then) {
    [this.opening, this.parade, this.chosen] = [opening, crowd && new Parade(crowd), -1];
    this.root.classList.toggle("crowd", Boolean(crowd));
    const painter = painterFor(stage);
    if (painter.width !== this.painter?.width || painter.height !== this.painter?.height)
      this.refit();
    this.painter = painter;
    [this.lift.hidden, this.level.max] = [!painter.isStack, (stage.levels ?? 1) - 1];
    const { starts = [], goals = [], stops } = runs[0] ?? {};
    this.marks = marks ?? { starts, goals, stops };
    // Lanes are kept, so that a drag which began on one goes on.
    const count = crowd ? 1 : runs.length || instead.labels.length;
    while (this.lanes.length < count)
      this.track.append(this.lanes[this.lanes.push(new Lane(this)) - 1].element);
    for (const lane of this.lanes.splice(count)) {
      lane.viewport.observer.disconnect();
      lane.element.remove();
    }
    this.lanes.forEach((lane, i) => {
      lane.load(runs[i] && new Replay(runs[i], painter.size), instead?.labels[i], instead?.text);
    });
    this.ending = this.lanes[0].replay?.rounded(verdict) ?? "";
    for (const control of this.controls.querySelectorAll(".controls > .icon, .scrubber"))
      control.disabled =
        !runs.length && !this.parade?.length && !(control === this.toggle && this.onretry);
    this.root.classList.toggle("race", count > 1);
    const [frontier, heavy, wall] = [...this.legend.children].slice(-4);
    if (runs.length) frontier.hidden = runs.every((run) => run.algorithm.holds === "stack");
    this.legend.querySelector(".stop").hidden = !this.marks.stops?.length;
    heavy.textContent = stage.hill ? "high (▲)" : "costly (×)";
    heavy.hidden = !painter.shades?.some((shade) => shade % 255);
    wall.hidden = !painter.shades?.includes(255);
    this.scrubber.max = this.length = Math.max(
      this.parade?.length ?? 0,
      ...runs.map((run) => run.kinds.length),
    );
    this.verdict.classList.toggle("fault", Boolean(opening));
    if (opening) {
      this.selected = opening.places.at(-2) ?? -1;
      return this.jump(opening.step);
    }
    if (crowd?.fault) return this.jump(this.parade.faultTick);
    this.jump(then === "play" ? 0 : this.length);
    if (then === "play" && !STILL.matches) this.play();
  }

  jump(step) {
    this.pause();
    this.seek(step);
  }

  seek(position) {
    this.position = Math.min(Math.max(position, 0), this.length);
    for (const { replay } of this.lanes) replay?.seek(this.step);
    if (this.parade) this.parade.time = this.position;
    this.follow(this.lanes[0].replay?.event?.place ?? this.marks.starts[0]);
  }

  /** Where levels show one at a time, turn to the one that has this place. */
  follow(place) {
    if (this.painter.isStack && place >= 0) this.showLevel(this.painter.levelOf(place));
    else this.render();
  }

  showLevel(level) {
    this.level.value = level;
    this.painter.flats[0].show(level);
    this.render();
  }

  play() {
    if (!this.lanes[0].replay && !this.parade?.length) return this.onretry?.();
    if (this.step === this.length) this.seek(0);
    this.playing = true;
    setIcon(this.toggle, "pause", "Pause");
    let then = performance.now();
    const frame = () => {
      const [now, { length, parade }] = [performance.now(), this];
      const rate = parade ? Math.max(length / CROWD_SECONDS, 2) : Math.max(length / SECONDS, 3);
      const position = this.position + (Math.min(now - then, 500) / 1000) * rate * this.speed.value;
      then = now;
      if (position >= this.length) return this.jump(this.length);
      if (Math.floor(position) === this.step && !parade) this.position = position;
      else this.seek(position);
      this.request = requestAnimationFrame(frame);
    };
    this.request = requestAnimationFrame(frame);
  }

  pause() {
    cancelAnimationFrame(this.request);
    if (this.playing) setIcon(this.toggle, "play", "Play");
    this.playing = false;
  }

  select(place) {
    [this.selected, this.remark, this.marks.neighbours] = [place, "", []];
    this.chosen = this.parade?.unitAt(place) ?? -1;
    this.onselect?.(place);
    this.follow(place);
  }

  render() {
    if (!this.painter) return;
    const inks = { ...this.palette[themeName()] };
    if (this.parade && !this.parade.isFew) inks.wall = inks.shelf;
    const colours = { ...inks, share: this.palette.share };
    for (const [name, colour] of Object.entries(inks)) {
      document.documentElement.style.setProperty(`--${name}`, `rgb(${colour.join(" ")})`);
    }
    this.scrubber.value = this.step;
    this.clock.textContent = `${this.step.toLocaleString()} / ${this.length.toLocaleString()}`;
    this.verdict.textContent = this.opening || this.step === this.length ? this.ending : "";
    for (const lane of this.lanes) lane.render(colours);
  }

  key(event) {
    const busy = event.target.closest?.(
      event.key === " "
        ? "button, a, summary, select, textarea, [contenteditable], input:not([type=range])"
        : "select, input, textarea, [contenteditable]",
    );
    if (event.defaultPrevented || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.controls.offsetParent) return;
    const faster = (change) => () => {
      this.speed.selectedIndex = Math.min(
        Math.max(this.speed.selectedIndex + change, 0),
        this.speed.length - 1,
      );
    };
    const action = {
      " ": () => this.toggle.click(),
      ArrowLeft: () => this.jump(this.step - 1),
      ArrowRight: () => this.jump(this.step + 1),
      Home: () => this.jump(0),
      End: () => this.jump(this.length),
      "+": faster(1),
      "=": faster(1),
      "-": faster(-1),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}

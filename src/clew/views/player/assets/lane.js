// One search in the player: its map, its sentence, its pseudocode and its frontier.

import { figure, h } from "./dom.js";
import { filled, lineOf, sentenceOf } from "./narration.js";
import { FRONTIER, UNSEEN } from "./replay.js";
import { Viewport } from "./viewport.js";

const LISTED = 8;
const HOLDINGS = { queue: "Queue", stack: "Stack", priorities: "Priority queue" };

export class Lane {
  /** Parts of the overlay that the host page sets, until the next load. */
  extra = {};

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.viewport = new Viewport(player);
    this.title = h("h2");
    this.counts = h("span.counts");
    this.sentence = h("p.sentence");
    this.code = h("ol.code", { "aria-label": "Pseudocode" });
    this.holding = h("h3");
    this.frontier = h("ol.frontier", { "aria-label": "Frontier, next first" });
    this.about = h("p.about", { role: "status" });
    const story = h(
      "div.story",
      {},
      this.sentence,
      h("div", {}, h("h3", {}, "Pseudocode"), this.code),
      h("div", {}, this.holding, this.frontier),
    );
    const map = h(
      "div.map",
      {},
      h("header", {}, this.title, this.counts),
      this.viewport.canvas,
      this.about,
    );
    this.element = h("section.lane", {}, map, story);
  }

  /** @param {import("./replay.js").Replay | undefined} replay With none, it shows the map alone. */
  load(replay) {
    [this.replay, this.extra] = [replay, {}];
    if (!replay) return;
    const { algorithm, label } = replay.run;
    this.title.textContent = label;
    this.code.replaceChildren(...algorithm.pseudocode.map(([line]) => h("li", {}, line)));
  }

  /** Show that an algorithm has no search to tell of. */
  clear(label = "") {
    this.title.textContent = label;
    for (const part of [this.counts, this.sentence, this.code, this.holding, this.frontier])
      part.replaceChildren();
  }

  name(state) {
    const { places, layers } = this.replay.run;
    return this.player.painter.name(places[state]) + (layers[state] ? ` (${layers[state]})` : "");
  }

  render(colours) {
    const { replay, player } = this;
    const { selected, marks } = player;
    const overlay = { ...marks, replay, selected, path: replay?.path() ?? [] };
    const event = replay?.event;
    if (event) {
      overlay.faint = !replay.finished && replay.holds !== "stack";
      overlay.current = replay.finished ? -1 : event.place;
      if (event.heading)
        overlay.walker = { place: replay.run.places[replay.stack.at(-1)], heading: event.heading };
    }
    this.viewport.paint(colours, { ...overlay, ...this.extra });
    this.viewport.canvas.ariaLabel = `Map for ${this.title.textContent}. Press up or down to choose a place.`;
    this.about.textContent = this.describe(selected);
    if (replay) this.tell(replay, event);
  }

  tell(replay, event) {
    const { run } = replay;
    const counts = `${replay.visited.toLocaleString()} visited · ${replay.reached.toLocaleString()} reached`;
    const entries = run.algorithm.reenters ? ` · ${replay.entries.toLocaleString()} entries` : "";
    this.counts.textContent = counts + entries;
    this.sentence.ariaLive = this.player.playing ? "off" : "polite";
    this.sentence.replaceChildren(
      replay.finished ? h("strong", {}, `${run.ending} `) : "",
      sentenceOf(run, event, (state) => this.name(state)),
    );
    const lit = lineOf(run, event);
    [...this.code.children].forEach((line, i) => {
      line.ariaCurrent = i === lit ? "step" : null;
    });

    const waiting = replay.frontier();
    this.holding.textContent = `${HOLDINGS[replay.holds]}: ${waiting.length.toLocaleString()}, ${replay.holds === "stack" ? "top" : "next"} first`;
    const rows = waiting.slice(0, LISTED).map((state) => {
      const value = filled(run.algorithm.shows, replay.about(state));
      return h("li", {}, h("span.name", {}, this.name(state)), h("span", {}, value));
    });
    if (waiting.length > LISTED)
      rows.push(h("li.more", {}, `and ${(waiting.length - LISTED).toLocaleString()} more`));
    this.frontier.replaceChildren(...rows);
  }

  describe(place) {
    const { replay, player } = this;
    if (place < 0) return this === player.lanes[0] ? player.hint : "";
    const [name, role] = [player.painter.name(place), replay?.roles[place] ?? UNSEEN];
    if (player.painter.shades?.[place] === 255) return `${name} is a wall.`;
    if (role === UNSEEN) return `${name} has not been reached. ${player.remark}`;
    const { cost, estimate, parent } = replay.about(replay.occupants[place]);
    const from = parent < 0 ? "no parent" : `parent ${this.name(parent)}`;
    let status = role === FRONTIER ? "on the frontier" : "visited";
    if (!replay.isLabelled(place)) status = "as last tried";
    return `${name}, ${status}: cost so far ${figure(cost)}, estimate ${figure(estimate)}, ${from}. ${player.remark}`;
  }
}

// One search in the player: its map, its sentence, its pseudocode and its frontier.

import { h } from "./dom.js";
import { filled, lineOf, sentenceOf } from "./narration.js";
import { FRONTIER, GOAL, UNSEEN } from "./replay.js";
import { Viewport } from "./viewport.js";

const LISTED = 8;
const HOLDINGS = {
  queue: "Queue: {}, oldest first",
  stack: "Stack: {}, top first",
  priorities: "Priority queue: {}, least first",
  unknown: "Offered and not yet taken: {}",
};
const CLOSINGS = { no_path: "Nothing is left to try.", found: "The search is over." };

export class Lane {
  /** Parts of the overlay that the host page sets, until the next load. */
  extra = {};

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.viewport = new Viewport(player);
    this.title = h("h2");
    this.guidance = h("span.guidance");
    this.counts = h("span.counts");
    this.sentence = h("p.sentence");
    this.code = h("ol.code", { "aria-label": "Pseudocode" });
    this.heading = h("h3", {}, "Pseudocode");
    this.holding = h("h3");
    this.frontier = h("ol.frontier", { "aria-label": "Frontier, next first" });
    this.about = h("p.about", { role: "status" });
    const header = h("header", {}, this.title, this.guidance, this.counts);
    this.element = h(
      "section.lane",
      {},
      header,
      h("div.map", {}, this.viewport.canvas),
      this.about,
      this.sentence,
      h("div.story.for-code", {}, this.heading, this.code),
      h("div.story.for-frontier", {}, this.holding, this.frontier),
    );
  }

  /**
   * @param {import("./replay.js").Replay | undefined} replay With none, it shows the map alone,
   * under `label` and above `text`.
   */
  load(replay, label = "", text = "") {
    [this.replay, this.extra] = [replay, {}];
    this.title.textContent = replay?.run.label ?? label;
    this.guidance.textContent = replay?.run.guidance ?? "";
    this.sentence.textContent = text;
    for (const part of [this.counts, this.holding, this.frontier]) part.replaceChildren();
    this.heading.textContent = replay?.holds === "unknown" ? "Your code" : "Pseudocode";
    const lines = replay?.run.algorithm.pseudocode ?? [];
    this.code.replaceChildren(...lines.map(([line]) => h("li", {}, line)));
  }

  name(state) {
    const { places, layers } = this.replay.run;
    return this.player.painter.name(places[state]) + (layers[state] ? ` (${layers[state]})` : "");
  }

  render(colours) {
    const { replay, player } = this;
    const { selected, marks, parade } = player;
    if (parade) return this.renderCrowd(colours, parade);
    const overlay = { ...marks, replay, selected, path: replay?.path() ?? [] };
    const event = replay?.event;
    if (replay?.finished)
      [overlay.faults, overlay.badSteps] = [replay.run.faults, replay.run.badSteps];
    const { opening } = player;
    if (opening?.step === player.step && opening.places.length && this === player.lanes[0])
      overlay.faults = opening.places.slice(-1);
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

  renderCrowd(colours, parade) {
    const { painter, chosen, selected, playing } = this.player;
    const [name, { faults }] = [(place) => painter.name(place), parade];
    const bare = { starts: [], goals: [], path: [], selected: chosen < 0 ? selected : -1 };
    this.viewport.paint(colours, { ...bare, parade, chosen, faults });
    this.viewport.canvas.ariaLabel = `Map of ${parade.label}. Press up or down to choose a place.`;
    this.title.textContent = parade.label;
    this.counts.textContent = parade.counts;
    this.sentence.ariaLive = playing ? "off" : "polite";
    this.sentence.textContent = parade.sentence(name);
    this.about.textContent = chosen < 0 ? "" : parade.about(chosen, name);
  }

  tell(replay, event) {
    const { run } = replay;
    const counts = `${replay.visited.toLocaleString()} visited · ${replay.reached.toLocaleString()} reached`;
    const again = run.algorithm.reenters || (replay.entries > replay.visited && "expansions");
    this.counts.textContent = again
      ? `${counts} · ${replay.entries.toLocaleString()} ${again}`
      : counts;
    this.sentence.ariaLive = this.player.playing ? "off" : "polite";
    // The last event of a search that goes on to the end promises a next one, which never comes.
    const over = replay.finished && event?.kind !== GOAL;
    this.sentence.replaceChildren(
      replay.finished ? h("strong", {}, `${replay.rounded(run.ending)} `) : "",
      over ? (CLOSINGS[run.status] ?? "") : sentenceOf(replay, event, (state) => this.name(state)),
    );
    const lit = over ? -1 : lineOf(run, event);
    [...this.code.children].forEach((line, i) => {
      line.ariaCurrent = i === lit ? "step" : null;
    });

    const waiting = replay.frontier();
    this.holding.textContent = HOLDINGS[replay.holds].replace(
      "{}",
      waiting.length.toLocaleString(),
    );
    const rows = waiting.slice(0, LISTED).map((state) => {
      const value = filled(run.algorithm.shows, replay.about(state), replay);
      return h("li", {}, h("span.name", {}, this.name(state)), h("span", {}, value));
    });
    if (waiting.length > LISTED)
      rows.push(h("li.more", {}, `and ${(waiting.length - LISTED).toLocaleString()} more`));
    this.frontier.replaceChildren(...rows);
  }

  describe(place) {
    const { replay, player } = this;
    if (place < 0) return "";
    const [name, role] = [player.painter.name(place), replay?.roles[place] ?? UNSEEN];
    if (player.painter.shades?.[place] === 255) return `${name} is a wall.`;
    if (role === UNSEEN) return `${name} has not been reached. ${player.remark}`;
    const { cost, estimate, parent } = replay.about(replay.occupants[place]);
    const from = parent < 0 ? "no parent" : `parent ${this.name(parent)}`;
    let status = role === FRONTIER ? "on the frontier" : "visited";
    if (!replay.isLabelled(place)) status = "as last tried";
    const figures = filled("cost so far {cost}, estimate {estimate}", { cost, estimate }, replay);
    return `${name}, ${status}: ${figures}, ${from}. ${player.remark}`;
  }
}

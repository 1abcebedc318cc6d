// The Dungeon Navigator. The rules are the server's; this keeps the game and shows it.

import { ask, byId, follow, keep, recall, telling } from "./client.js";
import { figure, h } from "./player/dom.js";
import { Player, STILL } from "./player/player.js";
import { scriptOf } from "./scene.js";

const PACE = 180;

export class Dungeon {
  constructor(setup) {
    const fresh = { hero: setup.hero, journal: [], number: 0, drain: "steps" };
    this.game = recall("game") ?? fresh;
    this.player = new Player(byId("dungeon-player"), setup.palette);
    byId("drain").onchange = ({ target }) => this.change({ drain: target.value });
    byId("next-dungeon").onclick = () => this.enter({ number: this.game.number + 1 });
    byId("new-game").onclick = () => this.enter({ ...fresh, drain: this.game.drain });
    follow("game", (game) => {
      this.game = game;
      this.enter();
    });
  }

  change(changes) {
    this.game = { ...this.game, ...changes };
    keep("game", this.game);
  }

  enter = telling(async (changes) => {
    const { scene, runs, rows, verdict } = await ask("dungeon", {
      number: changes?.number ?? this.game.number,
    });
    if (changes) this.change(changes);
    clearTimeout(this.walking);
    this.player.load({ ...scriptOf(scene), runs, verdict }, "end");
    const counts = (row) =>
      ["steps", "cost", "visited", "reached"].map((name) =>
        h("div", {}, h("dd", {}, figure(row[name])), h("dt", {}, name)),
      );
    const choices = rows.map((row, lane) => {
      const onclick = () => this.setOut(row.algorithm, lane);
      const button = h(
        "button.primary",
        { type: "button", onclick },
        `Set out with ${runs[lane].label}`,
      );
      return h(
        "section.card.choice",
        { "aria-label": runs[lane].label },
        h("dl", {}, ...counts(row)),
        button,
      );
    });
    byId("choices").replaceChildren(...choices);
    this.show();
  });

  show(busy = false) {
    const { hero, journal, number, drain } = this.game;
    const spent = hero.lives <= 0;
    byId("hero-name").textContent = hero.name;
    byId("dungeon-name").textContent = spent
      ? `${hero.name} has no lives left. Start a new game.`
      : `Dungeon ${number + 1}: who shall guide ${hero.name} to the chest?`;
    byId("lives").textContent = byId("health").value = hero.lives;
    byId("gold").textContent = hero.gold;
    byId("inventory").textContent = hero.inventory.join(", ");
    byId("drain").value = drain;
    byId("journal").replaceChildren(...journal.map((entry) => h("li", {}, entry)));
    for (const button of byId("choices").querySelectorAll("button"))
      button.disabled = busy || spent;
  }

  setOut = telling(async (algorithm, lane) => {
    const { game } = this;
    this.show(true);
    const outcome = await ask("expedition", { ...game, journal: [], algorithm }).finally(() =>
      this.show(),
    );
    if (game !== this.game) return;
    this.show(true);
    // It is kept before the walk is shown, so that a reload on the way loses nothing.
    this.change({ hero: outcome.hero, journal: [...game.journal, outcome.entry] });
    this.player.jump(this.player.length);
    for (const each of this.player.lanes) each.extra = {};
    const walked = this.player.lanes[lane];
    walked.element.scrollIntoView({ block: "nearest" });
    this.walk(walked, STILL.matches ? walked.replay.run.path.length - 1 : 1);
  });

  walk(lane, step) {
    const { path } = lane.replay.run;
    const move = path[step] - path[step - 1];
    const heading = Math.abs(move) === 1 ? (move > 0 ? "right" : "left") : move > 0 ? "down" : "up";
    lane.extra = { walker: { place: path[step], heading }, path: path.slice(0, step + 1) };
    this.player.render();
    if (step + 1 < path.length) this.walking = setTimeout(() => this.walk(lane, step + 1), PACE);
    else this.show();
  }
}

// The Dungeon Navigator. The rules are the server's; this keeps the game and shows it.

import { showCard } from "./card.js";
import { ask, byId, follow, keep, recall, telling } from "./client.js";
import { figure, h } from "./player/dom.js";
import { Player, STILL } from "./player/player.js";
import { scriptOf } from "./scene.js";

const PACE = 180;

export class Dungeon {
  constructor({ hero, dungeons, palette }) {
    // `opened` says that this dungeon's chest is empty, and `home` that the game is over.
    this.fresh = { hero, journal: [], number: 0, drain: "cost", opened: false, home: false };
    this.last = dungeons - 1;
    this.player = new Player(byId("dungeon-player"), palette);
    byId("drain").onchange = ({ target }) => this.enter({ drain: target.value });
    byId("next-dungeon").onclick = () => {
      const { number } = this.game;
      this.enter(number < this.last ? { number: number + 1, opened: false } : { home: true });
    };
    byId("new-game").onclick = () => {
      const { journal, drain } = this.game;
      if (this.lesson || !journal.length || confirm("Start again, and wipe this journal?"))
        this.enter({ ...this.fresh, drain });
    };
    follow("game", () => !this.lesson && !byId("dungeon").hidden && this.open());
  }

  /** The lesson has a game of its own, which is not kept and leaves the real one as it was. */
  open(lesson) {
    this.lesson = lesson;
    this.game = { ...this.fresh, ...(lesson ? { drain: "steps" } : recall("game")) };
    byId("choices").replaceChildren();
    this.show();
    this.enter();
  }

  change(changes) {
    this.game = { ...this.game, ...changes };
    if (!this.lesson) keep("game", this.game);
  }

  enter = telling(async (changes) => {
    const { game } = this;
    const { number, drain } = { ...game, ...changes };
    const { scene, runs, rows, verdict } = await ask("dungeon", { number, drain }).finally(() =>
      this.show(),
    );
    if (game !== this.game) return;
    if (changes) this.change(changes);
    clearTimeout(this.walking);
    this.player.refit();
    this.player.load({ ...scriptOf(scene), runs, verdict }, "end");
    const choices = rows.map((row, lane) => {
      const counts = { steps: row.steps, cost: row.cost, lives: -row.lives, gold: row.gold };
      const figures = Object.entries(counts).map(([name, count]) =>
        h("div", {}, h("dd", {}, figure(count).replace("-", "−")), h("dt", {}, name)),
      );
      const { label } = runs[lane];
      const onclick = () => this.setOut(row.algorithm, lane);
      const button = h("button.primary", { type: "button", onclick }, `Set out with ${label}`);
      return h("section.card.choice", { "aria-label": label }, h("dl", {}, ...figures), button);
    });
    byId("choices").replaceChildren(...choices);
    this.show();
  });

  get heading() {
    const { hero, number, opened, home } = this.game;
    if (hero.lives <= 0) return `The end: ${hero.name} has no lives left, and brings no gold home.`;
    if (home) return `The end: ${hero.name} is home, with ${hero.gold} gold.`;
    const place = `Dungeon ${number + 1} of ${Math.max(number, this.last) + 1}`;
    return `${place}: ${opened ? "the chest is empty." : `who shall guide ${hero.name}?`}`;
  }

  show(busy = false) {
    const { hero, journal, number, drain, opened, home } = this.game;
    const over = hero.lives <= 0 || home;
    const isChanged = journal.length > 0 || number > 0 || drain !== "steps";
    showCard(byId("dungeon-lesson"), this.lesson, isChanged, () => this.open(this.lesson));
    byId("hero-name").textContent = hero.name;
    byId("dungeon-name").textContent = this.heading;
    byId("lives").textContent = byId("health").value = hero.lives;
    byId("gold").textContent = hero.gold;
    byId("inventory").textContent = hero.inventory.join(", ");
    Object.assign(byId("drain"), { value: drain, disabled: journal.length > 0 && !this.lesson });
    byId("journal").replaceChildren(...journal.map((entry) => h("li", {}, entry)));
    const onward = number < this.last ? "Next dungeon" : "Go home";
    Object.assign(byId("next-dungeon"), { textContent: onward, disabled: busy || over });
    for (const button of byId("choices").querySelectorAll("button"))
      button.disabled = busy || over || opened;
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
    this.change({ hero: outcome.hero, opened: true, journal: [...game.journal, outcome.entry] });
    this.player.jump(this.player.length);
    for (const each of this.player.lanes) each.extra = {};
    const walked = this.player.lanes[lane];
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

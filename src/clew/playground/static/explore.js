// The Explore view: every change to the scene is searched on the server, and replayed here.

import { ask, byId, download, say, telling } from "./client.js";
import { Editor } from "./editor.js";
import { h } from "./player/dom.js";
import { Player } from "./player/player.js";
import { cellOf, packed, placeOf, scriptOf, unpacked } from "./scene.js";

export class Explore {
  constructor(setup) {
    this.setup = setup;
    this.player = new Player(byId("player"), setup.palette);
    this.player.hint =
      "Draw on the map, or drag the start or the goal. Then press play. With a keyboard: arrows choose a cell, and Enter draws.";
    this.player.onselect = telling((place) => this.showNeighbours(place));
    this.editor = this.player.editor = new Editor(setup.first, (settled, then) =>
      settled ? this.search(then) : this.follow(),
    );
    this.editor.onpick = (place) => this.player.select(place);
    this.connectSettings();
    this.connectFiles();
  }

  get scene() {
    return this.editor.scene;
  }

  /** Show the drawing at once, and the search when it comes. */
  search = telling(async (then = "end") => {
    const { scene, editor, player } = this;
    const script = scriptOf(scene);
    [byId("undo").disabled, byId("redo").disabled] = [!editor.past.length, !editor.future.length];
    if (byId("message").className) say();
    this.showSettings();
    this.showLesson();
    this.showDrawing(script);
    try {
      const { runs, verdict } = await this.stoppable("trace", { scene });
      player.load({ ...script, runs, verdict }, then);
      player.select(player.selected);
    } catch (error) {
      if (error.name === "AbortError") return;
      player.load(script, "end");
      player.lanes.forEach((lane, i) => {
        lane.clear(this.setup.algorithms[scene.search.algorithms[i]]?.label);
      });
      throw error;
    }
  });

  /** Ask something that Stop can end, and that ends whatever was asked before. */
  async stoppable(call, body) {
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    byId("stop").disabled = false;
    try {
      return await ask(call, body, signal);
    } finally {
      if (signal === this.running.signal) byId("stop").disabled = true;
    }
  }

  /** The last path stays until the next one comes, so that it does not blink. */
  showDrawing(script) {
    const { player } = this;
    const sameSize =
      player.painter?.size === script.stage.shades.length &&
      player.painter.width === script.stage.columns;
    const paths = player.lanes.map((lane) =>
      lane.replay?.finished ? lane.replay.path() : lane.extra.path,
    );
    player.load(script, "end");
    if (sameSize) this.showPaths(paths);
  }

  showPaths(paths) {
    this.player.lanes.forEach((lane, i) => {
      lane.extra = { path: paths[i] ?? [] };
    });
    this.player.render();
  }

  /** In mid-stroke, ask for paths alone, one request at a time and always for the newest scene. */
  async follow() {
    this.running?.abort();
    this.showDrawing(scriptOf(this.scene));
    for (let asked; !this.following && asked !== this.scene && this.running.signal.aborted; ) {
      [asked, this.following] = [this.scene, true];
      const { paths } = await ask("paths", { scene: asked }).catch(() => ({ paths: [] }));
      this.following = false;
      if (this.running.signal.aborted)
        this.showPaths(paths.map((path) => path.map((cell) => placeOf(asked, cell))));
    }
  }

  async showNeighbours(place) {
    const { scene, player } = this;
    const cell = cellOf(scene, place);
    if (place < 0 || scene.costs[cell[0]][cell[1]] === null) return;
    const { neighbors } = await ask("neighbors", { scene, cell });
    if (player.selected !== place) return;
    player.marks.neighbours = neighbors.map((each) => placeOf(scene, each));
    player.remark = `Neighbours: ${neighbors.map((each) => `(${each.join(", ")})`).join(" ") || "none"}.`;
    player.render();
  }

  connectSettings() {
    const [form, maker] = [byId("search"), byId("generate")];
    const { algorithms } = this.setup;
    const options = (names, known = {}) =>
      names.map((value) => h("option", { value }, known[value]?.label ?? value));
    for (const menu of [form.algorithm, form.rival])
      menu.append(...options(Object.keys(algorithms), algorithms));
    form.heuristic.append(...options(this.setup.heuristics));
    maker.kind.append(...options(this.setup.kinds));
    form.onsubmit = (event) => event.preventDefault();
    form.onchange = () => {
      const algorithms = [...new Set([form.algorithm.value, form.rival.value].filter(Boolean))];
      const search = { ...this.scene.search, algorithms };
      for (const name of ["heuristic", "weight", "heading", "first", "limit"]) {
        const value = form[name]?.value ?? search[name];
        const number = name === "weight" || name === "limit";
        search[name] =
          value && this.takes(algorithms, name) ? (number ? +value : value) : undefined;
      }
      // A list of offsets is shown as text, which cannot be read back.
      const kept = String(this.scene.moves) === form.moves.value;
      const moves = kept ? this.scene.moves : form.moves.value;
      this.editor.replace({ ...this.scene, search, moves }, "play");
    };
    maker.onsubmit = telling(async (event) => {
      event.preventDefault();
      const request = Object.fromEntries(
        [...new FormData(maker)].map(([name, value]) => [name, +value]),
      );
      if (!maker.seed.value) request.seed = Math.floor(Math.random() * 100000);
      this.adopt({
        ...(await ask("generate", { ...request, kind: maker.kind.value })),
        moves: this.scene.moves,
      });
      if (maker.kind.value !== "empty") say(`Made with seed ${request.seed}.`);
    });
    byId("stop").onclick = () => {
      this.running.abort();
      this.showPaths([]);
      say("The search was stopped.");
    };
  }

  takes(algorithms, option) {
    return algorithms.some((name) => this.setup.algorithms[name]?.takes.includes(option));
  }

  showSettings() {
    const [form, { search, moves }] = [byId("search"), this.scene];
    const values = {
      ...search,
      moves,
      algorithm: search.algorithms[0],
      rival: search.algorithms[1],
    };
    for (const control of form.elements) {
      const value = String(values[control.name] ?? "");
      const known =
        !control.options || [...control.options].some((option) => option.value === value);
      if (!known) control.append(h("option", { value }, value));
      control.value = value;
      const always = ["algorithm", "rival", "moves"].includes(control.name);
      control.parentElement.hidden = !always && !this.takes(search.algorithms, control.name);
    }
  }

  showLesson() {
    const lesson = this.setup.lessons[this.scene.lesson];
    const [title, notice, attempt] = byId("lesson").querySelectorAll("h2, p:first-of-type, span");
    byId("lesson").hidden = !lesson;
    byId("lessons").value = this.scene.lesson ?? "";
    title.textContent = lesson?.title;
    notice.textContent = lesson?.notice;
    attempt.textContent = lesson?.attempt;
  }

  /** Take up another map. It keeps the present search, unless it brings its own. */
  adopt(scene, then = "end") {
    this.editor.replace({ search: this.scene.search, ...scene }, then);
  }

  /** The scene without what only this browser needs to know of it. */
  get shared() {
    return { ...this.scene, drawn: undefined, lesson: undefined };
  }

  open = telling(async (file, name = file.name) => {
    const { scene, note } = await ask(`open?name=${encodeURIComponent(name)}`, file);
    this.adopt(scene);
    if (scene.starts.length && scene.goals.length) say(note);
  });

  openLink = telling(async (text) => this.open(await unpacked(text), "link.json"));

  connectFiles() {
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = async ({ target }) => {
      if (target.files.length) await this.open(target.files[0]);
      target.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      byId("show-explore").click();
      if (event.dataTransfer.files.length) this.open(event.dataTransfer.files[0]);
    });
    byId("save").onclick = () => download(new Blob([JSON.stringify(this.shared)]), "scene.json");
    byId("link").onclick = telling(async () => {
      const link = `${location.origin}/#scene=${await packed(this.shared)}`;
      await navigator.clipboard.writeText(link).then(
        () => say("The link is copied. It opens this scene wherever clew play is running."),
        () => prompt("Copy this link:", link),
      );
    });
    for (const button of byId("export").children) {
      button.onclick = telling(async () => {
        say("Drawing…");
        download(
          await this.stoppable("export", { scene: this.scene, kind: button.value }),
          `search.${button.value}`,
        );
        say();
      });
    }
  }
}

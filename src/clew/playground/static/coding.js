// The Code view: runs and checks the pupil's code, in a Python that is theirs alone.

import { ask, byId, download, say, telling } from "./client.js";
import { Desk } from "./desk.js";
import { h } from "./player/dom.js";
import { Player } from "./player/player.js";
import { Python } from "./python.js";
import { scriptOf } from "./scene.js";

const MOST_BYTES = 1e6; // in a file of code
const NO_MAP = { costs: Array(8).fill(Array(8).fill(1)), starts: [], goals: [] };

export class Coding {
  python = new Python(byId("starting"), 0);
  running = new AbortController();

  /** @param {import("./explore.js").Explore} explore Its map is the one that is searched. */
  constructor({ exercises, palette }, explore) {
    this.explore = explore;
    this.player = new Player(byId("code-player"), palette);
    this.player.tabs.children[1].textContent = "Code";
    this.desk = new Desk(exercises, () => this.rest());
    this.python.onprint = (text) => {
      const printed = byId("printed");
      printed.append(text);
      cancelAnimationFrame(this.scrolling); // to scroll for each line would freeze the page
      this.scrolling = requestAnimationFrame(() => printed.scrollTo(0, printed.scrollHeight));
    };
    explore.onshow = () => this.state === "idle" && this.rest();
    byId("run").onclick = this.player.onretry = () => this.send("run");
    byId("check").onclick = () => this.send("check");
    byId("halt").onclick = () => this.enter("stopped", "Stopped. Your code is kept.");
    byId("reset").onclick = () =>
      confirm("Go back to the code that you began with?") && this.desk.reset();
    byId("save-code").onclick = () =>
      download(new Blob([this.desk.text]), `${this.desk.piece.exercise}.py`);
    byId("link-code").onclick = telling(() => {
      const { exercise, text } = this.desk.piece;
      return explore.files.copyLink({ exercise, text });
    });
    byId("bench").onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("run").click();
    };
    byId("bench").ondrop = telling(
      async ({
        dataTransfer: {
          files: [file],
        },
      }) => {
        if (!file) return;
        if (file.size > MOST_BYTES || !/\.(py|txt)$/i.test(file.name))
          throw new Error("Drop a .py file of up to 1 MB here. A map goes on the map.");
        this.desk.add({ exercise: this.desk.piece.exercise, text: await file.text() }, file.name);
      },
    );
  }

  open() {
    if (!this.desk.key) this.desk.show();
    else if (this.state !== "running") this.rest();
    this.desk.editor?.refresh();
    this.furnishing ??= this.desk.furnish().catch(() => {
      this.furnishing = undefined;
    });
    this.python.start().catch((error) => this.enter("failed", error.message));
  }

  /** Whatever was running is dropped. */
  enter(state, text = "", ...buttons) {
    this.running.abort();
    this.state = byId("code").dataset.state = state;
    byId("halt").disabled = state !== "running";
    byId("outcome").replaceChildren(h("span", {}, text), ...buttons);
    this.desk.point(text);
  }

  /** The map with no search on it. */
  rest() {
    const { task, title, on_map: onMap } = this.desk.exercise;
    const { scene, shelf } = this.explore;
    const map = `It runs on “${shelf.shown.name}”, which you can change in Explore.`;
    byId("task").textContent = onMap ? `${task} ${map}` : task;
    byId("printed").replaceChildren();
    this.enter("idle");
    const instead = { labels: [title], text: "Press Run to watch your code." };
    this.player.refit();
    this.player.load({ ...scriptOf(onMap ? scene : NO_MAP), instead }, "end");
    this.player.root.classList.toggle("unseen", !onMap);
  }

  async send(call) {
    const { exercise, text: code } = this.desk.piece;
    say();
    this.rest();
    this.enter("running", call === "run" ? "Running…" : "Checking…");
    this.running = new AbortController();
    const { signal } = this.running;
    try {
      const work = { exercise, code, scene: this.explore.scene };
      const { script, reason, faults } = await ask(call, work, signal, { by: this.python });
      if (signal.aborted) return;
      if (faults?.length) return this.showFault(faults, 0);
      if (faults) return this.enter("passed", "Right! It passes every check.");
      this.enter(reason ? "failed" : "done", reason || "It ran. Press Check to have it graded.");
      this.load(script, reason ? "end" : "play");
    } catch (error) {
      if (!signal.aborted) this.enter("failed", error.message);
    }
  }

  load(script, then) {
    this.player.root.classList.remove("unseen");
    this.player.refit();
    this.player.load(script, then);
  }

  showFault(faults, shown) {
    const buttons = faults.map((_, place) => {
      const onclick = () => this.showFault(faults, place);
      const attributes = { type: "button", onclick, "aria-pressed": place === shown };
      return h("button", attributes, `Fault ${place + 1}`);
    });
    this.enter("faulty", "Not yet.", ...(faults.length > 1 ? buttons : []));
    this.desk.point(faults[shown].verdict);
    this.load(faults[shown], "end");
  }
}

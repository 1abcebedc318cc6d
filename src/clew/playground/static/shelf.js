// The list of drawings, and which of them this tab shows.

import { byId, telling } from "./client.js";
import { h } from "./player/dom.js";
import { newDrawing, Store } from "./store.js";

const SHOWN = "clew.v2.shown";

/** Each tab has its own. A browser that refuses it costs only the place. */
function session(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

export class Shelf {
  store = new Store((id) => this.heard(id));

  /** @param {(drawing: object, then?: string) => void} onshow */
  constructor(first, onshow) {
    Object.assign(this, { first, onshow });
    byId("drawings").onbeforetoggle = () => this.list();
    byId("name").onchange = ({ target }) => {
      this.shown.name = target.value = target.value.trim() || this.shown.name;
      this.save();
    };
  }

  async start() {
    await this.store.open();
    const last = this.store.drawings.get(session((kept) => kept.getItem(SHOWN)));
    this.showAny(last);
  }

  showAny(drawing = this.store.all[0]) {
    if (drawing) this.show(drawing);
    else this.add({ name: "First map", scene: this.first }, "play");
  }

  show(drawing, then) {
    this.shown = drawing;
    session((kept) => kept.setItem(SHOWN, drawing.id));
    byId("name").value = drawing.name;
    byId("note").textContent = drawing.note ?? "";
    this.onshow(drawing, then);
  }

  /** Open a map as another drawing, unless that very one is here untouched. */
  add(fields, then) {
    const scene = { search: this.first.search, ...fields.scene };
    const text = JSON.stringify(scene);
    const isTwin = (each) =>
      each.name === fields.name &&
      !each.past.length &&
      !each.future.length &&
      JSON.stringify(each.scene) === text;
    const drawing = this.store.all.find(isTwin) ?? newDrawing({ ...fields, scene });
    this.store.put(drawing);
    this.show(drawing, then);
  }

  save() {
    this.store.put(this.shown);
  }

  heard(id) {
    if (id === this.shown?.id && this.store.drawings.has(id))
      this.show(this.store.drawings.get(id));
    this.list();
  }

  remove = telling(async (drawing) => {
    if (!confirm(`Delete “${drawing.name}” for good?`)) return;
    await this.store.delete(drawing.id);
    if (drawing.id === this.shown.id) this.showAny();
    this.list();
  });

  list() {
    const rows = this.store.all.map((drawing) => {
      const { name, scene, past, changed } = drawing;
      const when = new Date(changed).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
      const about = `${scene.costs.length}×${scene.costs[0].length}${past.length ? ", edited" : ""}, ${when}`;
      const onclick = () => {
        byId("drawings").hidePopover();
        byId("show-explore").click();
        this.show(drawing);
      };
      const open = h("button", { type: "button", onclick }, name, h("small", {}, about));
      open.ariaCurrent = drawing.id === this.shown.id ? "true" : null;
      const attributes = { "aria-label": `Delete ${name}`, onclick: () => this.remove(drawing) };
      return h("li", {}, open, h("button", { type: "button", ...attributes }, "Delete"));
    });
    byId("drawings").replaceChildren(...rows);
  }
}

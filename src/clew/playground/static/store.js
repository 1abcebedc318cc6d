// Keeps the drawings in IndexedDB. docs/formats.md gives their fields.

import { newId, recall, warnOfStorage } from "./client.js";

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = request.onblocked = () => reject(request.error);
  });

export function newDrawing(fields) {
  return { id: newId(), past: [], future: [], changed: Date.now(), ...fields };
}

/** What the first release kept: one map, and an undo list that could hold other drawings. */
function firstRelease() {
  const scenes = [...(recall("past") ?? []), recall("scene")].filter(Boolean);
  const plain = ({ drawn, lesson, ...scene }) => scene;
  const ends = [...scenes.keys()].filter(
    (i) => !scenes[i + 1] || (scenes[i].drawn && !scenes[i + 1].drawn),
  );
  return ends.map((end, i) =>
    newDrawing({
      name: `Earlier drawing ${i + 1}`,
      scene: plain(scenes[end]),
      past: scenes.slice((ends[i - 1] ?? -1) + 1, end).map(plain),
      lesson: scenes[end].lesson === undefined ? undefined : +scenes[end].lesson,
      changed: Date.now() - ends.length + i,
    }),
  );
}

export class Store {
  /** The drawings, by id. Where the browser refuses them, they last as long as the page. */
  drawings = new Map();
  /** The ids that are not safely written. */
  unsaved = new Set();
  failed = new Set();
  news = new BroadcastChannel("clew.drawings");

  /** @param {(id: string) => void} onchange Called when another tab has changed a drawing. */
  constructor(onchange) {
    this.onchange = onchange;
    this.news.onmessage = ({ data }) => this.fetch(data);
    addEventListener("beforeunload", (event) => this.unsaved.size && event.preventDefault());
  }

  async open() {
    let found;
    try {
      const request = indexedDB.open("clew", 1);
      request.onupgradeneeded = () => {
        const table = request.result.createObjectStore("drawings", { keyPath: "id" });
        for (const drawing of firstRelease()) table.put(drawing);
      };
      this.base = await done(request);
      this.base.onversionchange = () => this.base.close();
      found = await done(this.table().getAll());
    } catch {
      warnOfStorage(true);
      found = firstRelease();
    }
    for (const drawing of found) this.drawings.set(drawing.id, drawing);
  }

  table(mode) {
    return this.base.transaction("drawings", mode).objectStore("drawings");
  }

  /** The latest first. */
  get all() {
    return [...this.drawings.values()].sort((a, b) => b.changed - a.changed);
  }

  async fetch(id) {
    const drawing = await done(this.table().get(id));
    if (this.unsaved.has(id)) return;
    if (drawing) this.drawings.set(id, drawing);
    else this.drawings.delete(id);
    this.onchange(id);
  }

  /** If another tab has written this drawing unheard, that version is kept as a copy. */
  async put(drawing) {
    const [{ id }, known, revision] = [drawing, drawing.revision, newId()];
    this.drawings.set(id, Object.assign(drawing, { revision, changed: Date.now() }));
    this.unsaved.add(id);
    try {
      const table = this.table("readwrite");
      const [before, copy] = [table.get(id), newId()];
      table.put(drawing);
      const clashes = () =>
        before.result && before.result.revision !== known && !this.failed.has(id);
      before.onsuccess = () =>
        clashes() &&
        table.put({ ...before.result, id: copy, name: `${before.result.name} (other tab)` });
      await done(table.transaction);
      if (drawing.revision === revision) this.unsaved.delete(id);
      for (const each of clashes() ? [id, copy] : [id]) this.news.postMessage(each);
      if (clashes()) this.fetch(copy);
      this.failed.delete(id);
    } catch {
      this.failed.add(id);
    }
    warnOfStorage(this.failed.size > 0);
  }

  async delete(id) {
    for (const each of [this.drawings, this.unsaved, this.failed]) each.delete(id);
    if (this.base) await done(this.table("readwrite").delete(id));
    this.news.postMessage(id);
  }
}

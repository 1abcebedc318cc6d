// The pupil's pieces of code, and the editor. Every change is kept at once.

import { byId, follow, keep, keysFrom, newId, recall } from "./client.js";
import { h } from "./player/dom.js";
import { fetched } from "./python.js";

const loaded = (element) =>
  new Promise((resolve, reject) => {
    Object.assign(element, {
      onload: resolve,
      onerror: () => reject(new Error("The editor could not be loaded.")),
    });
    document.head.append(element);
  });

export class Desk {
  /** By key. They last as long as the page, where the browser will not keep them. */
  pieces = new Map();
  box = byId("source");

  /** @param {() => void} onswitch Called when another piece is shown. */
  constructor(exercises, onswitch) {
    Object.assign(this, { exercises, onswitch });
    for (const [exercise, { starter }] of Object.entries(exercises))
      this.pieces.set(`code.${exercise}`, { version: 1, exercise, text: starter });
    for (const key of keysFrom("code.")) this.read(key);
    this.box.oninput = () => this.changed();
    byId("exercise").onchange = ({ target }) => this.show(target.value);
    follow("code.", (key) => {
      this.read(key);
      this.list();
      if (key === this.key) this.text = this.piece.text;
    });
  }

  read(key) {
    const piece = recall(key);
    if (this.isPiece(piece)) this.pieces.set(key, piece);
  }

  isPiece(piece) {
    return typeof piece?.text === "string" && Object.hasOwn(this.exercises, piece.exercise);
  }

  get piece() {
    return this.pieces.get(this.key);
  }

  get exercise() {
    return this.exercises[this.piece.exercise];
  }

  get text() {
    return this.editor?.getValue() ?? this.box.value;
  }

  /** Undo takes this back. */
  set text(text) {
    if (text === this.text) return;
    if (this.editor) this.editor.setValue(text);
    else this.box.value = text;
    this.changed();
  }

  changed() {
    this.point();
    if (this.text === this.piece.text) return;
    this.piece.text = this.text;
    keep(this.key, this.piece);
  }

  list() {
    const options = [...this.pieces].map(([value, { exercise, from }], place) => {
      const title = `${place + 1}. ${this.exercises[exercise].title}`;
      return h("option", { value }, from ? `${title}, from ${from}` : title);
    });
    byId("exercise").replaceChildren(...options);
    byId("exercise").value = this.key;
  }

  show(key = recall("piece")) {
    this.key = this.pieces.has(key) ? key : [...this.pieces.keys()][0];
    keep("piece", this.key);
    this.list();
    this.text = this.piece.text;
    this.editor?.clearHistory();
    this.onswitch();
  }

  /** Code from a link or a file is a piece of its own. The same again finds the work done on it. */
  add(given, from) {
    if (!this.isPiece(given)) throw new Error("This code is for an exercise that is not here.");
    const { exercise, text } = given;
    const isSame = ([, piece]) => piece.starter === text && piece.exercise === exercise;
    const [key, piece] = [...this.pieces].find(isSame) ?? [
      `code.x${Date.now()}-${newId()}`,
      { version: 1, exercise, text, starter: text, from },
    ];
    this.pieces.set(key, piece);
    keep(key, piece);
    this.show(key);
  }

  reset() {
    this.text = this.piece.starter ?? this.exercise.starter;
  }

  /** Mark the line that a message names, or with none, no line. */
  point(message = "") {
    if (this.marked) this.editor.removeLineClass(this.marked, "background", "blamed");
    const line = message.match(/(?:^Line|at line) (\d+)/)?.[1];
    this.marked = line && this.editor?.addLineClass(line - 1, "background", "blamed");
    if (this.marked) this.editor.scrollIntoView({ line: line - 1, ch: 0 }, 40);
  }

  /** Until the editor has come, or if it cannot, a plain box serves. */
  async furnish() {
    await fetched("runtime/files.json");
    await loaded(h("link", { rel: "stylesheet", href: "runtime/codemirror.css" }));
    await loaded(h("script", { src: "runtime/codemirror.js" }));
    this.editor = CodeMirror.fromTextArea(this.box, {
      mode: "python",
      theme: "clew",
      lineNumbers: true,
      matchBrackets: true,
      indentUnit: 4,
      dragDrop: false,
      screenReaderLabel: this.box.ariaLabel,
      extraKeys: {
        Tab: (editor) =>
          editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
        Backspace: (editor) => {
          const { line, ch } = editor.getCursor();
          const inIndent = /^( {4})+$/.test(editor.getLine(line).slice(0, ch));
          if (!inIndent || editor.somethingSelected()) return CodeMirror.Pass;
          editor.replaceRange("", { line, ch: ch - 4 }, { line, ch });
        },
        "Shift-Tab": "indentLess",
        Esc: () => byId("run").focus(),
      },
    });
    this.editor.on("changes", () => this.changed());
  }
}

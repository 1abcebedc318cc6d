// Python in this browser: a worker in a sandboxed frame, with no network and no storage.

import { h } from "./player/dom.js";

const aborted = () => new DOMException("Stopped.", "AbortError");
let fetching;

/** The response, or an error that gives the server's reason. */
export async function fetched(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (response?.ok) return response;
  const { error } = (await response?.json().catch(() => null)) ?? {};
  throw new Error(error ?? `${address.split("?")[0]} could not be loaded. Try again.`);
}

async function runtime(onprogress) {
  const listing = await (await fetched("runtime/files.json", { cache: "no-cache" })).json();
  const total = Object.values(listing).reduce((sum, [size]) => sum + size, 0);
  let done = 0;
  const count = (part, stream) => {
    done += part.length;
    onprogress(done / total);
    stream.enqueue(part);
  };
  const files = Object.entries(listing).map(async ([name, [, hash]]) => {
    const { body } = await fetched(`runtime/${name}?${hash}`);
    const counted = body.pipeThrough(new TransformStream({ transform: count }));
    return [name, new Uint8Array(await new Response(counted).arrayBuffer())];
  });
  const code = await (await fetched("worker.js")).text();
  return { code, files: Object.fromEntries(await Promise.all(files)) };
}

export class Python {
  /** The end of the calls that wait. They are answered one at a time. */
  queue = Promise.resolve();

  /**
   * @param {HTMLElement} banner It is shown while Python loads, and has a progress bar.
   * @param {number} grace How long a call may run on once it is dropped, in milliseconds. To end
   * one, Python must start afresh.
   */
  constructor(banner, grace) {
    Object.assign(this, { banner, grace });
  }

  /** Resolves once it is ready. If that fails, the next call tries again. */
  start() {
    this.starting ??= this.boot().catch((error) => {
      fetching = this.starting = undefined;
      this.frame?.remove();
      this.banner.hidden = true;
      throw error;
    });
    return this.starting;
  }

  async boot() {
    const bar = this.banner.querySelector("progress");
    this.banner.hidden = false;
    fetching ??= runtime((share) => Object.assign(bar, { value: share }));
    const message = await fetching;
    bar.removeAttribute("value");
    const frame = h("iframe", { src: "sandbox.html", sandbox: "allow-scripts", hidden: "" });
    const { port1, port2 } = new MessageChannel();
    frame.onload = () => frame.contentWindow.postMessage(message, "*", [port2]);
    port1.onmessage = ({ data }) => this.hear(data);
    const onfailure = ({ source, data }) => source === frame.contentWindow && this.hear(data);
    addEventListener("message", onfailure);
    [this.frame, this.port] = [frame, port1];
    document.body.append(frame);
    await this.reply().finally(() => removeEventListener("message", onfailure));
    this.banner.hidden = true;
  }

  reply() {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
    });
  }

  hear(data) {
    if ("printed" in data) this.onprint?.(String(data.printed));
    else if ("fatal" in data) this.waiting.reject(new Error(`Python failed. ${data.fatal}`));
    else this.waiting.resolve(data);
  }

  restart() {
    this.port.close();
    this.frame.remove();
    this.starting = undefined;
    this.start().catch(() => {});
  }

  /** As `fetch` would give it from the server. */
  call(request, signal = new AbortController().signal) {
    const turn = this.queue.then(() => this.answer(request, signal));
    this.queue = turn.catch(() => {});
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(aborted()));
      turn.then(resolve, reject);
    });
  }

  async answer(request, signal) {
    await this.start();
    if (signal.aborted) throw aborted();
    let timer;
    const drop = () => {
      timer = setTimeout(() => this.waiting.reject(aborted()), this.grace);
    };
    signal.addEventListener("abort", drop);
    this.port.postMessage(request);
    try {
      const { content, status, type } = await this.reply();
      return new Response(content, { status, headers: { "content-type": type } });
    } catch (error) {
      this.restart();
      throw error;
    } finally {
      signal.removeEventListener("abort", drop);
      clearTimeout(timer);
    }
  }
}

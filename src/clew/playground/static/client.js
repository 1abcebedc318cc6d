// Talks to the server and to the user, and keeps the few settings that are no drawing.

import { h } from "./player/dom.js";

export const byId = (id) => document.getElementById(id);
const SILENCE = "The playground's server does not answer. Your work is kept: run clew play again.";
let fading;

/** Show a message, or with none, clear it. An error stays until it is closed or outdated. */
export function say(text = "", isError = false, ...buttons) {
  clearTimeout(fading);
  const close = h("button", { type: "button", onclick: () => say() }, "Close");
  byId("message").replaceChildren(h("span", {}, text), ...buttons, ...(isError ? [close] : []));
  Object.assign(byId("message"), { hidden: !text, className: isError ? "error" : "" });
  if (text && !isError) fading = setTimeout(say, 6000);
}

/** Wrap a handler so that its failure is shown. */
export const telling =
  (handler) =>
  async (...values) => {
    try {
      return await handler(...values);
    } catch (error) {
      if (error.name !== "AbortError") say(error.message, true);
    }
  };

async function viaServer({ name, body, query }, signal) {
  let response;
  try {
    const address = `api/${name}?${new URLSearchParams(query)}`.replace(/\?$/, "");
    response = await fetch(address, { method: "POST", body, signal });
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(SILENCE);
  }
  if (byId("message").textContent.startsWith(SILENCE)) say();
  return response;
}

/** What answers the page's calls: the server or, on a static site, a Python of its own. */
export const host = { call: viaServer };

/**
 * Gives the answer's JSON, or its bytes as a blob. An error may have `choices` that mend it.
 * @param {{query?: object, pixels?: Uint8ClampedArray, by?: {call: Function}}} more
 */
export async function ask(name, data, signal, { query = {}, pixels, by = host } = {}) {
  const body = data instanceof Uint8Array ? data : new TextEncoder().encode(JSON.stringify(data));
  const response = await by.call({ name, body, query, pixels }, signal);
  if (response.headers.get("content-type") === "application/octet-stream") return response.blob();
  const answer = await response.json().catch((error) => (response.ok ? Promise.reject(error) : {}));
  if (response.ok) return answer;
  const message = answer.error ?? `The server failed, with status ${response.status}.`;
  throw Object.assign(new Error(message), { choices: answer.choices });
}

/** A page that is not served securely has no `crypto.randomUUID`. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** Unlike a message, this stays for as long as it is true. */
export function warnOfStorage(failed) {
  byId("unsaved").hidden = !failed;
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`clew.v1.${key}`));
  } catch {
    return null;
  }
}

/** The keys that begin so. */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`clew.v1.${start}`));
    return keys.map((key) => key.slice("clew.v1.".length)).sort();
  } catch {
    return [];
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`clew.v1.${key}`, JSON.stringify(value));
  } catch {
    warnOfStorage(true);
  }
}

/** Follow what another tab keeps, so that neither writes an old state over a new one. */
export function follow(start, handler) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(`clew.v1.${start}`) && newValue) handler(key.slice("clew.v1.".length));
  });
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

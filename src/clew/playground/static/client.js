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
      await handler(...values);
    } catch (error) {
      if (error.name !== "AbortError") say(error.message, true);
    }
  };

/** Gives the answer's JSON, or its bytes as a blob. An error may have `choices` that mend it. */
export async function ask(call, body, signal) {
  let response;
  try {
    const sent = body instanceof ArrayBuffer ? body : JSON.stringify(body);
    response = await fetch(`api/${call}`, { method: "POST", body: sent, signal });
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(SILENCE);
  }
  if (byId("message").textContent.startsWith(SILENCE)) say();
  if (response.headers.get("content-type") === "application/octet-stream") return response.blob();
  const answer = await response.json().catch((error) => (response.ok ? Promise.reject(error) : {}));
  if (response.ok) return answer;
  const message = answer.error ?? `The server failed, with status ${response.status}.`;
  throw Object.assign(new Error(message), { choices: answer.choices });
}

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

export function keep(key, value) {
  try {
    localStorage.setItem(`clew.v1.${key}`, JSON.stringify(value));
  } catch {
    warnOfStorage(true);
  }
}

/** Follow what another tab keeps, so that neither writes an old state over a new one. */
export function follow(key, handler) {
  addEventListener(
    "storage",
    (event) => event.key === `clew.v1.${key}` && event.newValue && handler(recall(key)),
  );
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

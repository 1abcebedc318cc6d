// Fills in an algorithm's own sentences, and finds the line of its pseudocode for an event.

import { DISCOVER, EXPAND, KINDS } from "./replay.js";

/** The names by which an event may be told, the most particular first. */
function cuesOf({ holds }, { kind, parent, cue }) {
  const begins = parent < 0 && kind === (holds === "stack" ? EXPAND : DISCOVER);
  return [cue, begins && "start", KINDS[kind]].filter(Boolean);
}

/** The number of the line to light, or -1. */
export function lineOf({ algorithm }, event) {
  const lines = (event ? cuesOf(algorithm, event) : []).map((cue) =>
    algorithm.pseudocode.findIndex((line) => line[1] === cue),
  );
  return lines.find((line) => line >= 0) ?? -1;
}

/** Put values into a text's {slots}. */
export function filled(text, values, replay) {
  const written = (value) => (typeof value === "number" ? replay.round(value) : value);
  return text.replace(/{(\w+)}/g, (_, slot) => `${written(values[slot])}`.replace("Infinity", "∞"));
}

/**
 * What has just happened, and why.
 * @param {(state: number) => string} name
 */
export function sentenceOf(replay, event, name) {
  const { algorithm, sought } = replay.run;
  if (!event) return "Press play, or step forward.";
  const { sentences } = algorithm;
  const text = sentences[cuesOf(algorithm, event).find((cue) => cue in sentences)];
  const parent = event.parent < 0 ? "the start" : name(event.parent);
  return filled(text, { ...event, it: name(event.state), parent, sought }, replay);
}

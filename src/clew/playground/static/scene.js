// A scene as the player draws it, and as a link. docs/formats.md gives its fields.

import { bytesOf, figure } from "./player/dom.js";

const DARKEST = 204;
const MOST_BYTES = 20e6;

export const placeOf = (scene, [row, column]) => row * scene.costs[0].length + column;
export const cellOf = (scene, place) => [
  Math.floor(place / scene.costs[0].length),
  place % scene.costs[0].length,
];

/** The twin of Board.shades in Python. */
function shadesOf(costs, heights) {
  const open = (values) => values.filter((_, place) => costs[place] !== null);
  const least = (values) => values.reduce((low, each) => Math.min(low, each), Infinity);
  const unit = least(open(costs).filter(Boolean));
  const levels = heights ?? costs.map((cost) => Math.log1p(cost / unit));
  const [low, high] = [least(open(levels)), -least(open(levels).map((level) => -level))];
  return Uint8Array.from(costs, (cost, place) => {
    if (cost === null) return 255;
    if (low === high) return !heights && cost > 1 ? DARKEST : 0;
    return Math.round(((levels[place] - low) / (high - low)) * DARKEST);
  });
}

/** The scene with no search on it. */
export function scriptOf(scene) {
  const [costs, heights, arrows] = [
    scene.costs.flat(),
    scene.heights?.flat(),
    scene.arrows?.flat(),
  ];
  // Heights are shaded only where that hides no swamp.
  const hill = Boolean(heights) && new Set(costs.filter((cost) => cost !== null)).size <= 1;
  const [shades, notes] = [shadesOf(costs, hill ? heights : undefined), {}];
  costs.forEach((cost, place) => {
    if (cost === null) return;
    if (arrows?.[place]) notes[place] = " ^v<>"[arrows[place]];
    else if (heights?.[place]) notes[place] = `▲${figure(heights[place])}`;
    if (cost !== 1) notes[place] = `${notes[place] ?? ""} ×${figure(cost)}`.trim();
  });
  scene.portals?.forEach(([a, b], i) => {
    notes[placeOf(scene, a)] = notes[placeOf(scene, b)] = `@${i + 1}`;
  });
  const stage = {
    rows: scene.costs.length,
    columns: scene.costs[0].length,
    layout: scene.moves === "hex" ? (scene.layout ?? "odd-r") : null,
    origin: [0, 0],
    shades,
    notes,
    fences: scene.fences && base64(scene.fences.flat()),
    reach: scene.wrap || scene.portals?.length ? 1 + (scene.moves === "knight") : 0,
    hill,
  };
  const [starts, goals] = [scene.starts, scene.goals].map((cells) =>
    cells.map((cell) => placeOf(scene, cell)),
  );
  return { stage, runs: [], marks: { starts, goals } };
}

function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The scene's JSON, deflated, in URL-safe base 64. */
export async function packed(scene) {
  const stream = new Blob([JSON.stringify(scene)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const text = base64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpacked(text) {
  let size = 0;
  const transform = (part, stream) => {
    size += part.length;
    if (size > MOST_BYTES) throw new RangeError();
    stream.enqueue(part);
  };
  try {
    const bytes = new Blob([bytesOf(text.replaceAll("-", "+").replaceAll("_", "/"))]);
    const stream = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
    const bounded = stream.pipeThrough(new TransformStream({ transform }));
    return { ...(await new Response(bounded).json()) };
  } catch {
    const fault = size > MOST_BYTES ? `holds over ${MOST_BYTES / 1e6} MB` : "is cut off or damaged";
    throw new Error(`This link ${fault}.`);
  }
}

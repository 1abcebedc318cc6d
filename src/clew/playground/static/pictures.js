// On a static site Python has no Pillow, so the browser decodes and encodes pictures.

const MOST_PIXELS = 25e6;
const [EDGE, HEADING] = [16, 44];

/** A picture's pixels as RGBA, laid on white, or nothing for another kind of file. */
export async function decoded(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture || file.type.includes("svg")) return {};
  const { width, height } = picture;
  if (width * height > MOST_PIXELS)
    throw new Error(`A picture here has up to ${MOST_PIXELS.toLocaleString()} pixels.`);
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0);
  return { width, pixels: pen.getImageData(0, 0, width, height).data };
}

/** A PNG of the player's maps as they are on screen, each under its title and its counts. */
export function snapshot({ lanes }) {
  const scale = devicePixelRatio;
  const { clientWidth: width, clientHeight: height } = lanes[0].viewport.canvas;
  const size = [EDGE + lanes.length * (width + EDGE), HEADING + height + EDGE];
  const sheet = new OffscreenCanvas(...size.map((length) => Math.round(length * scale)));
  const [pen, look] = [sheet.getContext("2d"), getComputedStyle(lanes[0].element)];
  pen.scale(scale, scale);
  pen.fillStyle = look.backgroundColor;
  pen.fillRect(0, 0, ...size);
  Object.assign(pen, { fillStyle: look.color, font: "16px system-ui, sans-serif" });
  lanes.forEach(({ title, counts, viewport }, place) => {
    const left = EDGE + place * (width + EDGE);
    pen.fillText(`${title.textContent}: ${counts.textContent}`, left, HEADING - EDGE, width);
    pen.drawImage(viewport.canvas, left, HEADING, width, height);
  });
  return sheet.convertToBlob();
}

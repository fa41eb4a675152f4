// A recorded explorer's frames. Pictures are fetched as they are wanted.

import { address, fetched } from "./files.js";

const KEPT = 150; // pictures
const UNRECORDED = "This setting runs code of your own, so it needs the notebook. See the note below.";

export const blank = (caption) => ({ caption, layers: [], panels: [] });

export async function loadReel(folder, file) {
  const reel = await fetched(folder + file);
  const pictures = new Map(); // held, so that the browser keeps them at hand

  function frame(settings, layout) {
    const place = reel.controls.reduce((sum, { words }, i) => sum * words.length + settings[i], 0);
    const recorded = reel.frames[place];
    if (!recorded) return blank(UNRECORDED);
    const [number, layer] = recorded[layout];
    const { file: under, size, panels } = reel.backdrops[layout][number];
    const layers = [under, layer].map((name) => address(folder + name));
    return { caption: recorded.caption, layers, size, panels };
  }

  function picture(url) {
    const found = pictures.get(url) ?? { image: Object.assign(new Image(), { src: url }) };
    found.loading ??= found.image.decode().then(
      () => (found.ready = true),
      () => (pictures.delete(url), false),
    );
    pictures.delete(url); // the oldest comes first
    pictures.set(url, found);
    if (pictures.size > KEPT) pictures.delete(pictures.keys().next().value);
    return found;
  }

  return {
    ...reel,
    frame,
    has: ({ layers }) => layers.every((url) => pictures.get(url)?.ready),
    // Resolves to whether every layer arrived.
    load: async ({ layers }) =>
      (await Promise.all(layers.map((url) => picture(url).loading))).every(Boolean),
  };
}

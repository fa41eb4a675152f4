// Feeds the view from a recording, in place of a kernel.

import { CONTROLS } from "./controls.js";
import { blank, loadReel } from "./reel.js";
import { createView, make, nearest } from "./view.js";

const PATIENCE = 250; // milliseconds before a slow picture says that it is on its way
const PHONE = matchMedia("(max-width: 700px)"); // as in book.css and the <picture>s
const FAILED = "This picture could not be loaded. Check your connection, and move a control.";

export async function startExplorer(element) {
  const reel = await loadReel(element.dataset.folder, element.dataset.reel);
  const settings = reel.controls.map(({ start }) => start);
  const frameAt = (setting) => reel.frame(setting, PHONE.matches ? "narrow" : "wide");
  if (!(await reel.load(frameAt(settings)))) throw new Error(FAILED);
  let turn = 0;

  const live = document.createElement("div");
  const panel = make(live, "div", "book-panel");
  const inputs = make(panel, "div", "book-controls");
  const readouts = reel.controls.map((control, i) =>
    CONTROLS[control.kind](inputs, control, (setting) => set([[i, setting]])),
  );
  const view = createView(live, {
    ...reel,
    controls: reel.controls.map(({ words }) => ({ stops: [...words.keys()] })),
    settings: () => settings,
    set,
    touch(name, x, y, reach) {
      const { control, places } = reel.tools.find((tool) => tool.name === name);
      const gaps = places.map((place) => Math.hypot((place[0] - x) / reach[0], (place[1] - y) / reach[1]));
      const setting = 1 + nearest(gaps, 0);
      set([[control, setting === settings[control] ? 0 : setting]]);
    },
  });
  panel.append(view.root.querySelector(".lrlib-head")); // it stays in sight with the controls

  function set(moves) {
    for (const [i, setting] of moves) settings[i] = setting;
    if (moves.length) show();
  }

  async function show() {
    const mine = ++turn;
    let frame = frameAt(settings);
    readouts.forEach((readout, i) => readout(settings[i]));
    if (!reel.has(frame)) {
      const timer = setTimeout(() => mine === turn && view.wait("Loading…"), PATIENCE);
      if (!(await reel.load(frame))) frame = blank(FAILED);
      clearTimeout(timer);
    }
    if (mine !== turn) return;
    view.show(frame);
    panel.style.minHeight = `${panel.offsetHeight}px`; // a shorter caption must not move the picture
    reel.load(frame);
    loadNeighbours();
  }

  function loadNeighbours() {
    reel.controls.forEach(({ kind, words }, i) => {
      for (const by of kind === "slider" ? [1, -1] : []) {
        if (settings[i] + by in words) reel.load(frameAt(settings.with(i, settings[i] + by)));
      }
    });
  }

  PHONE.addEventListener("change", () => ((panel.style.minHeight = ""), show()));
  await show();
  element.querySelector("picture").replaceWith(live);
}

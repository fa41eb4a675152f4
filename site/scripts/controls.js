// An explorer's controls, as the browser's own inputs. A setting is a place in `words`.
// Each maker calls move(setting) on input, and gives a function that shows a setting.

import { make } from "./view.js";

function row(parent, { kind, label }) {
  const made = make(parent, "label", `book-control book-${kind}`);
  make(made, "span", "book-label").textContent = label;
  return made;
}

function slider(parent, control, move) {
  const { label, words } = control;
  const line = row(parent, control);
  const input = make(line, "input", "", { type: "range", max: words.length - 1, "aria-label": label });
  const readout = make(line, "span", "book-readout", { "aria-hidden": true });
  input.oninput = () => move(input.valueAsNumber);
  return (setting) => {
    input.value = setting;
    input.setAttribute("aria-valuetext", words[setting]);
    readout.textContent = words[setting];
  };
}

function menu(parent, control, move) {
  const select = make(row(parent, control), "select", "", { "aria-label": control.label });
  select.append(...control.words.map((words) => new Option(words)));
  select.onchange = () => move(select.selectedIndex);
  return (setting) => (select.selectedIndex = setting);
}

function toggle(parent, control, move) {
  const box = make(row(parent, control), "input", "", { type: "checkbox" });
  box.onchange = () => move(Number(box.checked));
  return (setting) => (box.checked = Boolean(setting));
}

// A click on the picture adds or removes the point. This only puts things back.
function point(parent, { label }, move) {
  const button = make(parent, "button", "lrlib-button", { type: "button" });
  [button.textContent, button.onclick] = [label, () => move(0)];
  return (setting) => (button.disabled = !setting);
}

export const CONTROLS = { slider, menu, switch: toggle, point };

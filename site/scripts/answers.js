// The code in each exercise's editor. Exercises that work on one file share its text.

import { save, saved } from "./saved.js";

const cells = [...document.querySelectorAll(".book-exercise")];
const starters = new Map(cells.map((cell) => [cell, cell.querySelector("pre").textContent]));
const listeners = new Map();
const keyOf = ({ dataset }) => dataset.file ?? dataset.name;

export const starterOf = (cell) => starters.get(cell);

export function answerOf(cell) {
  const { source } = saved(cell.dataset.lesson, keyOf(cell));
  return typeof source === "string" ? source : starterOf(cell);
}

// `listener` is told when another editor, here or in another tab, changes this answer.
export function follow(cell, listener) {
  listeners.set(cell, listener);
  addEventListener("storage", () => listener(answerOf(cell)));
}

// Gives false if the answer will not outlast the page.
export function keep(cell, source) {
  if (source === answerOf(cell)) return true;
  const kept = save(cell.dataset.lesson, keyOf(cell), { source });
  for (const [other, listener] of listeners) {
    if (other !== cell && keyOf(other) === keyOf(cell)) listener(source);
  }
  return kept;
}

// Every cell's code and every file's text, as cell.py takes them.
export function everything() {
  const [sources, files] = [{}, {}];
  for (const cell of cells) {
    const { name, file, check } = cell.dataset;
    sources[name] = check ?? answerOf(cell);
    if (file) files[file] = answerOf(cell);
  }
  return { sources, files };
}

// Answers and ticks, kept in this browser. Where it refuses, they last until a reload.

import { ROOT } from "./files.js";

const unsaved = new Map();
const keyOf = (lesson, exercise) => `lrlib:${ROOT.pathname}${lesson}/${exercise}`;

// Gives { source, passed }, with either missing if it was never saved.
export function saved(lesson, exercise) {
  const key = keyOf(lesson, exercise);
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

// Gives false if the change will not outlast the page.
export function save(lesson, exercise, change) {
  const [key, record] = [keyOf(lesson, exercise), { ...saved(lesson, exercise), ...change }];
  try {
    localStorage.setItem(key, JSON.stringify(record));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, record);
  }
  return !unsaved.has(key);
}

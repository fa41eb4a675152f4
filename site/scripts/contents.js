// Beside each lesson in the contents, how many of its exercises have passed.

import { saved } from "./saved.js";
import { make } from "./view.js";

export function markContents() {
  for (const link of document.querySelectorAll(".bd-sidenav a, article td a")) {
    const lesson = link.pathname.match(/notebooks\/(\w+)\.html$/)?.[1];
    const names = EXERCISES[lesson] ?? []; // the build writes these in
    const done = names.filter((name) => saved(lesson, name).passed).length;
    link.querySelector(".book-tally")?.remove();
    if (!done) continue;
    const words = `${done} of ${names.length} exercises passed`;
    const tally = make(link, "span", "book-tally", { role: "img", "aria-label": words, title: words });
    tally.textContent = `✓ ${done}/${names.length}`;
    tally.classList.toggle("book-complete", done === names.length);
  }
}

addEventListener("storage", markContents); // another tab
addEventListener("pageshow", markContents); // the Back button

// Brings a page to life. Nothing is fetched for a part until it is nearly in sight.

import { markContents } from "./contents.js";
import { startExercise } from "./exercise.js";
import { startExplorer } from "./explorer.js";
import { make } from "./view.js";

const FROM_DISK =
  "Sliders and exercises need a web server. In the book's folder, run: python -m http.server";

function whenNear(element, start) {
  const watcher = new IntersectionObserver(
    (changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      watcher.disconnect();
      start(element).catch((error) => {
        console.error(error);
        note(element, "This part could not be loaded. Check your connection, and reload the page.");
      });
    },
    { rootMargin: "300px" },
  );
  watcher.observe(element);
}

function note(element, words) {
  make(element, "p", "book-note", { role: "alert" }).textContent = words;
}

for (const [selector, start] of [
  [".book-explorer", startExplorer],
  [".book-exercise", startExercise],
]) {
  for (const element of document.querySelectorAll(selector)) {
    if (location.protocol === "file:") note(element, FROM_DISK);
    else whenNear(element, start);
  }
}
markContents();

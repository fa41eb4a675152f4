// An exercise's cell: an editor, a button that runs it, and what the checker said.

import { answerOf, everything, follow, keep, starterOf } from "./answers.js";
import { markContents } from "./contents.js";
import { address, fetched } from "./files.js";
import { runPython, stopPython } from "./python.js";
import { save, saved } from "./saved.js";
import { make } from "./view.js";

const LIMIT = 15; // seconds
const UNSAVED = "This browser is not keeping your answers. Copy any that you want.";
const late = (seconds) =>
  `Stopped after ${seconds} seconds. Does every loop end? If your code is only slow, ` +
  "press Run again to give it twice as long.";

let steps; // what the lesson's other cells define

async function requestFor({ dataset }) {
  steps ??= await fetched(`${dataset.folder}names.json`);
  return { name: dataset.name, steps, ...everything() };
}

function download(file, text) {
  const href = `data:text/x-python;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

export async function startExercise(element) {
  const { lesson, name, file } = element.dataset;
  const { createEditor } = await import(address("_static/editor.js"));
  let limit = LIMIT;
  let running = false;

  const holder = document.createElement("div");
  element.querySelector("pre").replaceWith(holder);
  const editor = createEditor(holder, answerOf(element), file ?? "Your code", run, (source) => {
    limit = LIMIT;
    if (!keep(element, source)) say(UNSAVED);
  });
  follow(element, editor.replace);
  const bar = make(element, "div", "book-bar");
  const button = (words, onclick) =>
    Object.assign(make(bar, "button", "lrlib-button", { type: "button" }), { textContent: words, onclick });
  const go = button("Run", () => (running ? stopPython("You stopped it.") : run()));
  button("Indent", editor.indent).classList.add("book-for-touch");
  button("Start again", () => editor.replace(starterOf(element)));
  button("Undo", editor.undo);
  if (file) button("Download", () => download(file, answerOf(element)));
  const tick = make(bar, "span", "book-tick");
  const output = make(element, "div", "book-output", { role: "status" });
  go.classList.add("book-run");
  showTick();

  function showTick() {
    tick.textContent = saved(lesson, name).passed ? "✓ Passed" : "";
  }
  function say(words) {
    output.replaceChildren();
    make(output, "p", "").textContent = words;
  }
  function report({ printed, feedback, error, passed }) {
    output.replaceChildren();
    if (printed) make(output, "pre", "").textContent = printed;
    for (const html of feedback) output.insertAdjacentHTML("beforeend", html); // the checker escapes it
    if (error) make(output, "pre", "book-error").textContent = error;
    if (!output.hasChildNodes()) say("It ran. To have it checked, keep the check(…) line at the end.");
    save(lesson, name, { passed });
    showTick();
    markContents();
  }

  async function run() {
    if (running) return;
    let timer;
    [running, go.textContent] = [true, "Stop"];
    say("Starting Python. The first time, this fetches about 19 MB…");
    try {
      report(
        await runPython(requestFor(element), () => {
          say("Running…");
          timer = setTimeout(() => (stopPython(late(limit)), (limit *= 2)), 1000 * limit);
        }),
      );
    } catch (stop) {
      say(stop.message);
    }
    clearTimeout(timer);
    [running, go.textContent] = [false, "Run"];
  }
}

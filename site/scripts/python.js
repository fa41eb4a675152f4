// Python runs in a worker, so that the page never freezes and any loop can be ended.

import { address } from "./files.js";

const BROKEN = "Python could not be loaded or has failed. Check your connection, and press Run again.";
let worker;
let job; // the one that is running: { resolve, reject, started }

export function stopPython(why) {
  worker?.terminate();
  job?.reject(new Error(why));
  worker = job = undefined;
}

function hear({ data }) {
  if (data.failed) return console.error(data.failed), stopPython(BROKEN);
  if (data.started) return job.started();
  job.resolve(data.result);
  job = undefined;
}

// `request` is a promise. `started` is called once Python has loaded and taken it up.
export function runPython(request, started) {
  if (job) stopPython("Stopped, so that another exercise could run.");
  worker ??= Object.assign(new Worker(address("_static/python/worker.js"), { type: "module" }), {
    onmessage: hear,
    onerror: () => stopPython(BROKEN),
  });
  return new Promise((resolve, reject) => {
    const mine = (job = { resolve, reject, started });
    request.then(
      (message) => job === mine && worker.postMessage(message),
      () => job === mine && stopPython(BROKEN),
    );
  });
}

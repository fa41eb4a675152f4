// Loads Pyodide, NumPy and lrlib from beside this file, and runs cells with cell.py.

const beside = (name) => new URL(name, import.meta.url).href;

async function archive(name) {
  const response = await fetch(beside(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function load() {
  const [python, ...archives] = await Promise.all([
    import(beside("pyodide.mjs")).then(({ loadPyodide }) => loadPyodide()),
    ...["numpy.zip", "course.zip"].map(archive),
  ]);
  const extractDir = python.runPython("import sysconfig; sysconfig.get_path('purelib')");
  for (const each of archives) python.unpackArchive(each, "zip", { extractDir });
  return python.pyimport("cell");
}

const fail = (error) => postMessage({ failed: String(error) });
const loaded = load();
loaded.catch(fail); // a download may fail before any cell has arrived

onmessage = async ({ data }) => {
  try {
    const cell = await loaded;
    postMessage({ started: true });
    postMessage({ result: JSON.parse(cell.respond(JSON.stringify(data))) });
  } catch (error) {
    fail(error);
  }
};

// An explorer's picture, with its caption and tools. It knows nothing of where pictures
// come from. A `source` has the alt text, `controls` and `tools`, and these methods:
//   settings()               where each control is
//   set([[control, setting]])  move some
//   touch(name, x, y, reach)   work a handle or a set of points
// It calls show(frame) or wait(words) on the view that createView returns.

const PACE = 120; // milliseconds between pictures, in play
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function make(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const along = ([low, high], share) => low + share * (high - low);
const shareOf = ([low, high], value) => clamp((value - low) / (high - low), 0, 1);

function notchOf(source, { control }) {
  return nearest(source.controls[control].stops, source.settings()[control]);
}

function goTo(source, ...moves) {
  const settings = moves.map(([{ control }, notch]) => {
    const { stops } = source.controls[control];
    return [control, stops[clamp(notch, 0, stops.length - 1)]];
  });
  source.set(settings.filter(([control, to]) => to !== source.settings()[control]));
}

// Buttons that run a slider. Each picture is waited for before the next is asked for.
function player(bar, source, tool) {
  const button = (words, action) => {
    const made = make(bar, "button", "lrlib-button", { type: "button" });
    [made.textContent, made.onclick] = [words, action];
    return made;
  };
  const last = tool.values.length - 1;
  const step = (by) => goTo(source, [tool, notchOf(source, tool) + by]);
  let playing, timer;
  function run(on) {
    clearTimeout(timer);
    [playing, toggle.textContent] = [on, on ? "Pause" : "Play"];
    if (on) step(notchOf(source, tool) === last ? -last : 1);
  }
  const toggle = button("Play", () => run(!playing));
  button("Back", () => (run(false), step(-1)));
  button("Step", () => (run(false), step(1)));
  return (frame) => {
    clearTimeout(timer);
    if (playing && (!frame.layers.length || notchOf(source, tool) === last)) run(false);
    if (playing) timer = setTimeout(() => run(bar.isConnected), PACE);
  };
}

// A pad over one panel, and a ring on it. Only the ring stops a finger from scrolling.
function pad(stage, source, tool) {
  const area = make(stage, "div", `lrlib-pad lrlib-${tool.kind}`);
  const keys = `Arrow keys move it${tool.kind === "points" ? ", and Enter clicks" : ""}.`;
  const ring = make(area, "div", "lrlib-ring", {
    tabindex: 0,
    role: "application",
    "aria-label": `${tool.label} ${keys}`,
  });
  let panel;
  let at = [0.5, 0.5]; // shares of the panel, from its bottom left
  let held = false;

  function place(shares) {
    at = shares.map((share) => clamp(share, 0, 1));
    ring.style.left = `${100 * at[0]}%`;
    ring.style.top = `${100 * (1 - at[1])}%`;
  }
  function act(pixels = 9) {
    const [x, y] = [along(panel.x, at[0]), along(panel.y, at[1])];
    if (tool.kind === "drag") {
      const moves = [[tool.x, x], [tool.y, y]].filter(([axis]) => axis);
      goTo(source, ...moves.map(([axis, value]) => [axis, nearest(axis.values, value)]));
    } else {
      const span = ([low, high], size) => Math.abs(((high - low) * pixels) / size);
      const reach = [span(panel.x, area.clientWidth), span(panel.y, area.clientHeight)];
      source.touch(tool.name, x, y, reach);
    }
  }
  function follow(event) {
    const box = area.getBoundingClientRect();
    const up = tool.kind === "drag" && !tool.y ? at[1] : (box.bottom - event.clientY) / box.height;
    place([(event.clientX - box.left) / box.width, up]);
    act(event.pointerType === "touch" ? 14 : 9);
  }

  area.onclick = follow;
  area.onpointerdown = (event) => {
    held = tool.kind !== "points" && (event.pointerType !== "touch" || event.target === ring);
    if (held) {
      area.setPointerCapture(event.pointerId);
      follow(event);
    }
  };
  area.onpointermove = (event) => held && follow(event);
  area.onpointerup = area.onpointercancel = () => (held = false);
  area.onmousedown = (event) => {
    event.preventDefault(); // or the notebook would take the focus, and select text
    event.stopPropagation();
    ring.focus({ preventScroll: true });
  };
  ring.onkeydown = (event) => {
    const way = ARROWS[event.key];
    if (!way && (event.shiftKey || !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (way && tool.kind === "drag") {
      const moves = [[tool.x, way[0]], [tool.y, way[1]]].filter(([axis]) => axis);
      return goTo(source, ...moves.map(([axis, by]) => [axis, notchOf(source, axis) + by]));
    }
    if (way) place(at.map((share, i) => share + way[i] / 40));
    if (!way || tool.kind === "handle") act();
  };

  return (frame) => {
    panel = frame.panels[tool.panel] ?? panel;
    if (!panel) return;
    const [left, top, width, height] = panel.box.map((share) => `${100 * share}%`);
    Object.assign(area.style, { left, top, width, height });
    const value = (axis) => axis && axis.values[notchOf(source, axis)];
    const [x, y] = frame.spots?.[tool.name] ?? [value(tool.x), value(tool.y) ?? tool.height];
    if (!held && x !== undefined) place([shareOf(panel.x, x), y == null ? 0.5 : shareOf(panel.y, y)]);
    else place(at);
  };
}

export function createView(parent, source) {
  const root = make(parent, "div", "lrlib-view");
  const head = make(root, "div", "lrlib-head");
  const bar = make(head, "div", "lrlib-bar");
  const caption = make(head, "div", "lrlib-caption", { role: "status" });
  const stage = make(root, "div", "lrlib-stage");
  const picture = make(stage, "img", "lrlib-picture", { alt: source.alt, decoding: "sync" });
  const over = make(stage, "img", "lrlib-layer", { alt: "", decoding: "sync", hidden: "" });
  const tools = source.tools.map((tool) =>
    tool.kind === "play" ? player(bar, source, tool) : pad(stage, source, tool),
  );
  return {
    root,
    // A frame has a caption, and one or two layers unless it could not be drawn.
    show(frame) {
      const [under, top] = frame.layers;
      if (under) {
        if (picture.getAttribute("src") !== under) picture.src = under;
        if (top) over.src = top;
        [picture.width, picture.height] = frame.size;
        stage.style.setProperty("--width", `${frame.size[0]}px`);
        stage.style.setProperty("--ratio", frame.size[0] / frame.size[1]);
        over.hidden = !top;
      }
      caption.textContent = frame.caption;
      root.classList.toggle("lrlib-stale", !under);
      for (const refresh of tools) refresh(frame);
    },
    // The picture in view is not the one for the present settings.
    wait(words) {
      caption.textContent = words;
      root.classList.add("lrlib-stale");
    },
  };
}

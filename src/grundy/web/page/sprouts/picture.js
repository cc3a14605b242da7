// Showing a drawing, and moving from one to the next. A point is [x, y].
import { $, isStill, svg, wait } from "../common.js";
import { say } from "../words.js";

const RING = 17;
const LARGEST_SPOT = 1.15; // times its usual size: lines keep clear of a disc up to this
const GROWTH = 650; // milliseconds
const MORPH = 500;
const NARROWEST = 620;
const MARGIN = 95; // so that a line can go round everything

let shown = null; // { spots, arcs }; each arc includes its two spots
let box = [-400, -400, 800, 800];
let isFitted = true;
let turn = 0; // of the animation that may still run
let isMoving = false;
let marked = null; // the number of a line, from 0

const between = (a, b, t) => a.map((value, i) => value + (b[i] - value) * t);
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const isSettling = () => isMoving;
export const spots = () => shown?.spots ?? [];

export function smooth(points) {
  const inner = points.slice(1, -1);
  const curves = inner.map(
    (at, i) => `Q${at} ${inner[i + 1] ? between(at, inner[i + 1], 0.5) : points.at(-1)}`,
  );
  return points.length ? `M${points[0]}${curves.join("")}L${points.at(-1)}` : "";
}

export function shapeOf({ spots, ends, arcs }, played = ends.length) {
  const start = spots.length - ends.length;
  const whole = ends.slice(0, played).flatMap(([a, b], line) => [
    [spots[a - 1], ...arcs[2 * line], spots[start + line]],
    [spots[start + line], ...arcs[2 * line + 1], spots[b - 1]],
  ]);
  return { spots: spots.slice(0, start + played), arcs: whole };
}

// The least and the greatest value on each axis.
function rangesOf({ spots, arcs }, extra = []) {
  const points = [...spots, ...arcs.flat(), ...extra];
  return [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
}

function boxOf(shape, extra = []) {
  const [[x, width], [y, height]] = rangesOf(shape, extra).map(([low, high]) => {
    const size = Math.max(high - low + 2 * MARGIN, NARROWEST);
    return [(low + high - size) / 2, size];
  });
  return [x, y, width, height];
}

// The length of one pixel of the screen, in the drawing.
export function pixel() {
  const { width, height } = $("board").getBoundingClientRect();
  return width && height ? Math.max(box[2] / width, box[3] / height) : 1;
}

function setBox(next) {
  box = next;
  $("board").setAttribute("viewBox", box.join(" "));
  $("board").style.setProperty("--pixel", `${pixel()}px`);
  if (shown) place(shown);
}
new ResizeObserver(() => setBox(box)).observe($("board"));

export function zoom(factor, centre = [box[0] + box[2] / 2, box[1] + box[3] / 2]) {
  if (box[2] * factor < 120 || box[2] * factor > 30000) return;
  isFitted = false;
  setBox([...between(centre, box.slice(0, 2), factor), box[2] * factor, box[3] * factor]);
}

// The middle of the view stays near the drawing, which therefore cannot be lost.
export function pan(...steps) {
  if (!shown) return;
  const corner = rangesOf(shown).map(([low, high], axis) => {
    const half = box[axis + 2] / 2;
    const middle = box[axis] + half + steps[axis];
    return Math.min(Math.max(middle, low - half / 2), high + half / 2) - half;
  });
  isFitted = false;
  setBox([...corner, box[2], box[3]]);
}

export function mark(line) {
  marked = line;
  $("glow").setAttribute("d", $("lines").children[line]?.getAttribute("d") ?? "");
}

export function fit() {
  isFitted = true;
  if (shown) setBox(boxOf(shown));
}

function place(shape) {
  shown = shape;
  // Spots stay legible in a large game.
  const scale = Math.min(Math.max(1, 0.85 * pixel()), LARGEST_SPOT);
  [...$("lines").children].forEach((path, line) => {
    path.setAttribute(
      "d",
      smooth(shape.arcs[2 * line]) + smooth(shape.arcs[2 * line + 1]).replace("M", "L"),
    );
  });
  mark(marked);
  [...$("spots").children].forEach((spot, i) => {
    spot.setAttribute("transform", `translate(${shape.spots[i]}) scale(${scale})`);
  });
}

export function draw(shape, lives, seats) {
  turn += 1;
  isMoving = false;
  const focused = document.activeElement?.dataset?.spot;
  const lines = Array.from({ length: shape.arcs.length / 2 }, (_, line) =>
    svg("path", { class: `seat${line % seats}` }),
  );
  $("lines").replaceChildren(...lines);
  $("spots").replaceChildren(...lives.map((left, i) => spotOf(i + 1, left)));
  shown = shape;
  setBox(isFitted ? boxOf(shape) : box);
  if (focused)
    $("spots").children[Math.min(focused, lives.length) - 1].focus({ preventScroll: true });
}

function spotOf(number, lives) {
  const spot = svg("g", {
    class: lives ? "spot" : "spot dead",
    "data-spot": number,
    "data-lives": lives,
    role: "button",
  });
  spot.setAttribute("aria-label", say("spot", number, lives));
  spot.setAttribute("tabindex", lives ? 0 : -1);
  const dashes = `${`${(2 * Math.PI * RING) / 3 - 7} 7 `.repeat(lives)}0 999`;
  spot.append(
    svg("circle", { class: "halo", r: 24 }),
    svg("circle", { class: "ring", r: RING, "stroke-dasharray": dashes }),
    svg("circle", { class: "disc", r: 12.5 }),
    svg("text", {}, number),
  );
  return spot;
}

export function preview(line) {
  $("preview").setAttribute("d", smooth(line));
  if (isFitted && shown) setBox(boxOf(shown, line));
}

function resampled(points, count) {
  const reached = [0];
  for (let i = 1; i < points.length; i += 1) {
    reached.push(reached[i - 1] + distance(points[i - 1], points[i]));
  }
  let side = 0;
  return Array.from({ length: count }, (_, i) => {
    const along = (reached.at(-1) * i) / (count - 1);
    while (side < points.length - 2 && reached[side + 1] < along) side += 1;
    return between(
      points[side],
      points[side + 1],
      (along - reached[side]) / (reached[side + 1] - reached[side] || 1),
    );
  });
}

// Shows a new line, growing if the computer drew it, and then lets the drawing relax.
export async function animate(drawn, relaxed, lives, seats, grows) {
  const from = box;
  draw(drawn, lives, seats);
  const mine = turn;
  isMoving = true;
  if (!isStill()) setBox(from);
  if (grows && !isStill()) {
    const [line, spot] = [$("lines").lastChild, $("spots").lastChild];
    line.setAttribute("pathLength", 1);
    line.style.setProperty("--growth", `${GROWTH}ms`);
    line.classList.add("growing");
    spot.animate({ opacity: [0, 0, 1] }, GROWTH);
    await wait(GROWTH);
  }
  const pairs = drawn.arcs.map((arc, i) => {
    const count = 2 * Math.max(arc.length, relaxed.arcs[i].length);
    return [resampled(arc, count), resampled(relaxed.arcs[i], count)];
  });
  const started = performance.now();
  let t = isStill() || document.hidden ? 1 : 0;
  while (t < 1 && turn === mine) {
    const eased = t * t * (3 - 2 * t);
    const moved = (a, b) => a.map((point, i) => between(point, b[i], eased));
    shown = { spots: moved(drawn.spots, relaxed.spots), arcs: pairs.map((pair) => moved(...pair)) };
    setBox(isFitted ? between(from, boxOf(relaxed), eased) : box);
    await wait(12);
    t = (performance.now() - started) / MORPH;
  }
  if (turn === mine) draw(relaxed, lives, seats);
}

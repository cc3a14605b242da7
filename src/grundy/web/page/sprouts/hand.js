// What a mouse, pen, finger or keyboard does on the board.
import { $ } from "../common.js";
import * as picture from "./picture.js";

const REACH = 24; // from a spot, in the drawing or on the screen, whichever is more

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    $("board").getScreenCTM().inverse(),
  );
  return [x, y];
}

function spotAt(point) {
  const distances = picture.spots().map((spot) => picture.distance(spot, point));
  const least = Math.min(...distances);
  return least <= REACH * Math.max(1, picture.pixel()) ? distances.indexOf(least) + 1 : null;
}

export function showStroke(points, isWrong = false) {
  $("stroke").setAttribute("d", picture.smooth(points));
  $("stroke").classList.toggle("wrong", isWrong);
}

// A drag from a spot is a stroke, or nothing while the person may not move. A drag from the paper
// moves the view, and two fingers zoom.
export function listen({ mayMove, onStroke, onSpot, onPaper }) {
  const board = $("board");
  const pointers = new Map();
  let stroke = null;
  let mayPan = false;
  let hasLeft = false; // whether it is a drag, and not a click

  board.onpointerdown = (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    pointers.set(event.pointerId, point);
    const spot = pointers.size === 1 && spotAt(point);
    stroke = spot && mayMove() ? { spot, points: [picture.spots()[spot - 1], point] } : null;
    mayPan = !spot && !picture.isSettling();
    hasLeft = pointers.size > 1;
    showStroke([]);
  };

  board.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [held, point] = [pointers.get(event.pointerId), pointOf(event)];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    hasLeft ||= picture.distance(point, held) > 12 * picture.pixel();
    if (stroke) {
      if (picture.distance(point, stroke.points.at(-1)) > 3 * picture.pixel())
        stroke.points.push(point);
      showStroke(stroke.points);
    } else if (mayPan && other) {
      picture.zoom(picture.distance(held, other) / (picture.distance(point, other) || 1), other);
    } else if (mayPan && hasLeft) {
      picture.pan(held[0] - point[0], held[1] - point[1]);
    }
  };

  function release(event) {
    if (!pointers.delete(event.pointerId)) return;
    const finished = stroke;
    stroke = null;
    if (event.type === "pointerup" && finished && hasLeft) {
      const point = pointOf(event);
      const end = spotAt(point);
      return onStroke([...finished.points, end ? picture.spots()[end - 1] : point]);
    }
    showStroke([]);
    if (event.type !== "pointerup" || hasLeft) return;
    if (finished) onSpot(finished.spot);
    else onPaper();
  }
  board.onpointerup = release;
  board.onpointercancel = release;

  board.onwheel = (event) => {
    event.preventDefault();
    if (!stroke) picture.zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12, pointOf(event));
  };

  board.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !event.target.dataset.spot) return;
    event.preventDefault();
    if (mayMove()) onSpot(Number(event.target.dataset.spot));
  });
}

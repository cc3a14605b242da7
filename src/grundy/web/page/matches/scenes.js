// Draws the server's scenes: boards of squares, and drawings of Hackenbush. What is clicked in them
// is named by a target. `marks` has the sets of targets that are open, picked, hinted and last
// played, and the mirror's number for each target.
import { element, svg } from "../common.js";
import { say } from "../words.js";

const MARGIN = 40; // pixels round a drawing

const marksOn = (target, marks) =>
  ["open", "picked", "hinted", "last"].filter((mark) => marks[mark].has(target));

function squareOf(square, row, column, marks, onClick) {
  const { look, sign = "", seat, joins, words } = square;
  const target = `${row},${column}`;
  const label = marks.labels[target];
  const looks = [look, seat !== undefined && `taken seat${seat}`, joins && `joins-${joins}`];
  const spoken = [say("square", row + 1, column + 1), words, label && say("mirrored", label)];
  const made = element("button", {
    className: ["square", ...looks, ...marksOn(target, marks)].filter(Boolean).join(" "),
    ariaLabel: spoken.filter(Boolean).join(", "),
    ariaPressed: marks.picked.has(target),
    onclick: () => onClick(target),
  });
  made.dataset.target = target;
  // The selector after a sign asks for text, where a phone would draw an emoji of its own colour.
  made.append(label ? element("small", {}, label) : sign && `${sign}\ufe0e`);
  return made;
}

function squaresOf(rows, marks, onClick) {
  const squares = rows.flatMap((row, r) => row.map((at, c) => squareOf(at, r, c, marks, onClick)));
  const board = element("div", { className: "squares" }, ...squares);
  board.style.setProperty("--rows", rows.length);
  board.style.setProperty("--columns", rows[0].length);
  return board;
}

// Equal edges share a target, and `left` of them still stand.
function edgeOf({ target, colour, words, curves, left }, marks, onClick) {
  const d = curves
    .slice(0, left)
    .map(([from, ...rest]) => `M${from}C${rest.join(" ")}`)
    .join("");
  const looks = ["edge", `colour-${colour}`, ...marksOn(target, marks)].join(" ");
  const made = svg(
    "g",
    { class: looks, role: "button", "aria-label": words, "data-target": target },
    svg("path", { class: "reach", d }),
    svg("path", { class: "stem", d }),
  );
  const [a, b, c, end] = curves[0];
  const [x, y] = [0, 1].map((axis) => (a[axis] + 3 * b[axis] + 3 * c[axis] + end[axis]) / 8);
  made.append(svg("text", { x: x + 9, y }, target));
  made.onclick = () => onClick(target);
  made.onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    onClick(target);
  };
  return made;
}

function drawingOf(edges, marks, onClick) {
  const points = [[0, 0], ...edges.flatMap((edge) => edge.curves.flat())];
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values) - MARGIN, Math.max(...values) - Math.min(...values) + 2 * MARGIN];
  });
  const standing = edges.filter((edge) => edge.left);
  const joints = standing.flatMap(({ curves }) => [curves[0][0], curves[0][3]]);
  const made = svg(
    "svg",
    { class: "plants", viewBox: [x, y, width, height].join(" "), role: "group" },
    svg("path", { class: "ground", d: `M${x} 0h${width}` }),
    ...standing.map((edge) => edgeOf(edge, marks, onClick)),
    ...joints.map(([cx, cy]) => svg("circle", { class: "joint", cx, cy, r: 6 })),
  );
  made.style.setProperty("--width", `${width}px`);
  made.style.setProperty("--height", `${height}px`);
  return made;
}

export const draw = ({ squares, edges }, marks, onClick) =>
  squares ? squaresOf(squares, marks, onClick) : drawingOf(edges, marks, onClick);

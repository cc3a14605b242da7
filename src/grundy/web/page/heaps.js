// The catalogue's heap games, against the solver.
import { $, element, recall, remember, wait } from "./common.js";
import { enable, onChosen, refill, showLog } from "./controls.js";
import { ask, insist } from "./server.js";
import { createStrip } from "./strip.js";
import { say } from "./words.js";

let game = null; // { name, misere, first, line }: who moves first, and the heaps after each move
let view = null;
let isStuck = false; // the latest request failed
let turn = 0;

const strip = createStrip($("heap-message"));

// Wythoff's game is about a pair, so there an empty heap is still written.
function written(heaps) {
  if (!heaps.some(Boolean)) return say("nothing");
  return heaps.filter((size) => size || game.name === "wythoff").join(" ");
}

const kindOf = ({ name }) => name.split(":")[0];
const onlySplits = ({ name }) => /^(grundy|octal:\s*4(\.0*)?\s*)$/.test(name);
const mover = () => (game.first + game.line.length - 1) % 2; // 0 is the person
const mayMove = () => view?.moves.length > 0 && mover() === 0;
const hasPersonMoved = () => game?.line.length > 1 + game?.first;

function status() {
  const isPersons = mover() === 0;
  if (!view.moves.length) return say(isPersons === game.misere ? "youWin" : "solverWins");
  if (isPersons) return say("yourMove");
  return say(isStuck ? "solverToMove" : "solverThinks");
}

const rulesOf = (of) =>
  say(onlySplits(of) && of.name !== "grundy" ? "rules_split" : `rules_${kindOf(of)}`);

function caption() {
  const goal = say(game.misere ? "goalMisere" : "goalNormal");
  return `${view.moves.length ? rulesOf(game) : say("noMoveLeft")} ${goal}`;
}

export function retell() {
  strip.clear();
  render();
}

function render() {
  renderSetup();
  if (!view) return;
  $("heap-status").textContent = status();
  strip.caption(caption());
  refill($("stones"), view.heaps.map(frame));
  $("heap-moves").replaceChildren(
    new Option(say("orChoose"), ""),
    ...view.moves.map((to, i) => new Option(written(to), i)),
  );
  $("take").textContent = say(onlySplits(game) ? "split" : "take");
  for (const id of ["take", "heap-moves", "heap-hint"]) enable($(id), mayMove());
  enable($("heap-undo"), hasPersonMoved());
  const moves = game.line.slice(1).map((to, ply) => `${written(game.line[ply])} → ${written(to)}`);
  showLog($("heap-log"), moves, game.first);
}

function setup() {
  const name =
    $("heap-game").value + ($("heap-detail-label").hidden ? "" : `:${$("heap-detail").value}`);
  const heaps = $("heap-sizes")
    .value.split(/[\s,+]+/)
    .filter(Boolean)
    .map(Number);
  return {
    name,
    misere: $("heap-misere").checked,
    first: Number($("heap-second").checked),
    line: [heaps],
  };
}

function renderSetup() {
  $("heap-rules").textContent = rulesOf(setup());
  const summary = ({ name, misere, first, line }) =>
    JSON.stringify([name, misere, first, line[0].filter(Boolean)]);
  $("heap-pending").hidden = !game || summary(setup()) === summary(game);
}

function frame(size, heap) {
  const stones = Array.from({ length: size }, (_, at) => stone(heap, at));
  const about = { className: "heap", role: "group", ariaLabel: say("heap", heap + 1, size) };
  const label = element("span", { className: "size" }, size);
  return element("div", about, label, element("div", { className: "row-of-stones" }, ...stones));
}

function stone(heap, at) {
  const made = element("button", {
    className: "stone",
    ariaPressed: "false",
    ariaLabel: say("stone", heap + 1, at + 1),
  });
  enable(made, mayMove());
  made.onclick = () => {
    made.ariaPressed = made.ariaPressed !== "true";
  };
  return made;
}

// Shows a game, after a move if there is one. Says if that was accepted.
async function show(next, to = [], options = {}) {
  const { isKept = true, isResumed = false, request = ask } = options;
  const mine = ++turn;
  let answer;
  try {
    answer = await request("heaps", {
      name: next.name,
      misere: next.misere,
      heaps: next.line.at(-1),
      to,
    });
    if (!answer.legal) throw Object.assign(new Error(say("illegal")), { isRefusal: true });
  } catch (error) {
    if (mine !== turn) return false;
    isStuck = true;
    strip.complain(error, () => show(next, to, options));
    if (view) $("heap-status").textContent = status();
    $("heap-moves").value = "";
    renderSetup();
    return false;
  }
  if (mine !== turn) return true;
  const earlier = to.length ? next.line : next.line.slice(0, -1);
  game = { ...next, line: [...earlier, answer.heaps] };
  const wasGuess = mover() === 0 && to.length && view.outcome === "unknown";
  strip.tell(wasGuess ? say("guessed") : "");
  view = answer;
  isStuck = false;
  if (isKept) remember("heaps", game);
  if (isResumed) showSetup();
  render();
  if (mover() === 1 && view.moves.length) {
    await wait(800);
    if (mine === turn) show(game, [view.best]);
  }
  return true;
}

// Reads what is left as the rows between the gaps, as whole heaps, and as heaps split in two. The
// server takes the first legal reading.
function take() {
  const rows = [...$("stones").children].map((heap) =>
    [...heap.querySelectorAll(".stone")]
      .map((each) => (each.ariaPressed === "true" ? " " : "o"))
      .join(""),
  );
  const [kind, marked] = [kindOf(game), rows.filter((row) => row.includes(" "))];
  if (!marked.length) return strip.warn(say("markFirst"));
  // What is left may look like the result of a legal move, though other stones were marked.
  if (marked.length > 1 && kind !== "wythoff") return strip.warn(say("oneHeap"));
  if (["kayles", "dawson"].includes(kind) && / o+ /.test(marked[0]))
    return strip.warn(say("sideBySide"));
  const runs = rows.flatMap((row) =>
    row
      .split(" ")
      .map((run) => run.length)
      .filter(Boolean),
  );
  const counts = rows.map((row) => row.replaceAll(" ", "").length);
  const parts = rows.flatMap((row, i) => [counts[i], row.length - counts[i]]).filter(Boolean);
  const readings = {
    grundy: [parts],
    kayles: [runs],
    dawson: [runs],
    octal: [runs, counts, parts],
  };
  show(game, readings[kind] ?? [counts]);
}

function chooseGame() {
  const { heaps, detail } = $("heap-game").selectedOptions[0].dataset;
  $("heap-sizes").value = heaps;
  $("heap-detail").value = detail ?? "";
  $("heap-detail-label").hidden = !detail;
}

function showSetup() {
  const [name, detail] = game.name.split(":");
  $("heap-game").value = name;
  chooseGame();
  $("heap-detail").value = detail ?? "";
  $("heap-sizes").value = game.line[0].join(" ");
  $("heap-misere").checked = game.misere;
  $("heap-second").checked = game.first === 1;
}

const newGame = (options) => show(setup(), [], options);

// Until the person has moved, any change starts the game again. After that only misère applies at
// once, and the panel says that the rest is for the next game.
function applySetup({ target }) {
  if (target === $("heap-game")) chooseGame();
  if (!hasPersonMoved()) newGame();
  else if (target === $("heap-misere") && view.moves.length)
    show({ ...game, misere: target.checked });
  else renderSetup();
}

function playListed() {
  const move = view.moves[$("heap-moves").value];
  if (move && mayMove()) show(game, [move]);
  else $("heap-moves").value = "";
}

function hint() {
  const play = { label: say("playIt"), run: () => show(game, [view.best]) };
  strip.tell(say(`heap_${view.outcome}`, written(view.best)), view.outcome === "win" && play);
}

export async function start() {
  $("take").onclick = take;
  $("heap-setup").addEventListener("change", applySetup, { capture: true });
  $("heap-setup").oninput = renderSetup;
  onChosen($("heap-game"), () => hasPersonMoved() && newGame());
  onChosen($("heap-moves"), playListed);
  $("heap-hint").onclick = hint;
  $("heap-undo").onclick = () =>
    show({ ...game, line: game.line.slice(0, mover() === 0 ? -2 : -1) });
  $("heap-setup").onsubmit = (event) => {
    event.preventDefault();
    newGame();
    scrollTo(0, 0); // on a phone the panel lies below the heaps
  };
  render();
  // A kept game stays kept, whatever becomes of the request for it.
  const kept = recall("heaps");
  const options = { isKept: !kept, request: insist(strip, () => turn) };
  const mine = turn + 1;
  const isShown = kept?.line && (await show(kept, [], { ...options, isResumed: true }));
  if (!isShown && turn <= mine) await newGame(options);
}

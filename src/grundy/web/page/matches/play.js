// One game against the solver, on a board or from a list. A game is { name, settings, seat, line }:
// what is played, the person's seat, and the number of each move that was made.
import { element, wait } from "../common.js";
import { enable, refill, showLog } from "../controls.js";
import { say } from "../words.js";
import { draw } from "./scenes.js";
import { grow, verdictOf } from "./verdicts.js";

const FEW_MOVES = 12; // with more, the list can be searched

// `parts` are the elements of the tab, and `ask` sends a request about a game.
// `onShown` is told of each game that the server has accepted.
export function createPlay({ parts, strip, ask, onShown }) {
  let game = null;
  let view = null;
  let aids = {}; // to the position that is shown: picked, hinted, mirror and verdicts
  let isStuck = false; // the latest request failed
  let turn = 0; // rises when the game changes, so that a late answer is dropped

  const isOver = () => view.winner !== null;
  const isPersons = () => game.line.length % 2 === game.seat;
  const mayMove = () => view !== null && !isOver() && isPersons();
  const isOn = (button) => !button.hidden && button.ariaPressed === "true";
  const after = (move) => ({ ...game, line: [...game.line, move.number] });
  const movesWith = (targets) =>
    view.moves.filter((move) => targets.every((target) => move.targets.includes(target)));

  function status() {
    if (view.winner === "draw" || view.winner === "unknown") return say(`ends_${view.winner}`);
    if (isOver()) return say(view.winner === game.seat ? "youWin" : "solverWins");
    if (isPersons()) return say("yourMove");
    return say(isStuck ? "solverToMove" : "solverThinks");
  }

  function caption() {
    if (isOver()) return say("overAfter", view.history.at(-1) ?? say("nothing"));
    const seat = say(game.seat ? "youAreSecond" : "youAreFirst");
    return game.line.length && isPersons()
      ? `${seat} ${say("solverPlayed", view.history.at(-1))}`
      : seat;
  }

  function renderScene() {
    const picked = aids.picked ?? [];
    const marks = {
      open: new Set(mayMove() ? movesWith(picked).flatMap((move) => move.targets) : []),
      picked: new Set(picked),
      hinted: new Set(aids.hinted?.targets ?? aids.mirror?.opening),
      last: new Set(view.last),
      labels: aids.mirror?.labels ?? {},
    };
    refill(parts.scene, [draw(view.scene, marks, pick)]);
  }

  function renderList() {
    parts.position.textContent = view.position;
    parts.points.hidden = !view.points;
    if (view.points)
      parts.points.textContent = say("points", view.points[game.seat], view.points[1 - game.seat]);
    parts.finder.hidden = view.moves.length <= FEW_MOVES && !parts.find.value;
    parts.more.hidden = !view.hasMore;
    const options = (aids.verdicts ?? view.moves).map((move) => {
      const button = element("button", { onclick: () => show(after(move)) }, move.words);
      if (aids.verdicts) button.append(" ", verdictOf(move, game.seat));
      button.classList.toggle("hinted", move.number === aids.hinted?.number);
      enable(button, mayMove());
      return button;
    });
    refill(parts.options, options);
  }

  function render() {
    const mover = isOver() ? view.winner : game.line.length % 2;
    parts.status.textContent = status();
    parts.status.className = `status seat${mover}`;
    parts.rules.textContent = view.rules;
    parts.mirror.hidden = !view.hasMirror;
    parts.verdicts.hidden = Boolean(view.scene);
    strip.caption(caption());
    enable(parts.hint, mayMove());
    enable(parts.undo, game.line.length > game.seat);
    showLog(parts.log, view.history);
    if (view.scene) renderScene();
    else renderList();
  }

  // Asks about the game that is shown, and uses the answer unless the game has changed by then.
  async function consult(route, body, use, onFailure = () => {}) {
    const mine = turn;
    try {
      const answer = await ask(route, { ...game, ...body });
      if (mine === turn) await use(answer);
    } catch (error) {
      if (mine !== turn) return;
      onFailure();
      strip.complain(error, () => consult(route, body, use, onFailure));
    }
  }

  function setStuck() {
    isStuck = true;
    if (view) parts.status.textContent = status();
  }

  // Says if the game was accepted.
  async function show(next, { find = "", remark = "" } = {}) {
    const mine = ++turn;
    let answer;
    try {
      answer = await ask("match/view", { ...next, find });
    } catch (error) {
      if (mine !== turn) return true;
      setStuck();
      strip.complain(error, () => show(next, { find, remark }));
      return !error.isRefusal;
    }
    if (mine !== turn) return true;
    [game, view, aids, isStuck] = [next, answer, {}, false];
    if (!find) parts.find.value = "";
    strip.tell(remark);
    onShown(game, view);
    render();
    showWinner();
    showTree();
    if (mayMove()) showAids();
    else if (!isOver()) reply();
    return true;
  }

  function reply() {
    const [mine, pause] = [turn, wait(600)];
    const play = async ({ move, isBest }) => {
      await pause;
      if (mine === turn) show(after(move), { remark: isBest ? "" : say("guessed") });
    };
    consult("match/advice", {}, play, setStuck);
  }

  function pick(target) {
    if (!mayMove()) return;
    const before = aids.picked ?? [];
    const picked = before.includes(target) ? [] : [...before, target];
    const moves = movesWith(picked);
    const whole = moves.find((move) => move.targets.length === picked.length);
    aids.picked = moves.length && !whole ? picked : [];
    if (whole) return show(after(whole));
    if (moves.length) strip.tell(picked.length ? say("secondSquare") : "");
    else strip.warn(say("illegal"));
    renderScene();
  }

  function hint() {
    strip.work();
    consult("match/advice", {}, ({ winner, proved, move, isBest }) => {
      let kind = winner === game.seat ? "wins" : "loses";
      if (winner === "draw") kind = "draws";
      if (!proved || !isBest) kind = "guess";
      aids.hinted = move;
      render();
      const play = { label: say("playIt"), run: () => show(after(move)) };
      strip.tell(say(`move_${kind}`, move.words), play);
    });
  }

  function showAids() {
    if (!mayMove()) return;
    if (isOn(parts.mirror))
      consult("match/mirror", {}, ({ mirror }) => {
        aids.mirror = mirror;
        const kind = mirror?.opening.length ? "mirrorForYou" : "mirrorForSolver";
        strip.tell(say(mirror ? kind : "noMirror"));
        render();
      });
    if (isOn(parts.verdicts)) {
      strip.work();
      consult("match/verdicts", { find: parts.find.value }, ({ moves }) => {
        aids.verdicts = moves;
        strip.clear();
        render();
      });
    }
  }

  function showWinner() {
    const isWanted = parts.analyse.checked && view && !isOver();
    parts.advice.replaceChildren(isWanted ? element("p", {}, say("working")) : "");
    if (!isWanted || !isPersons()) return;
    const use = (advice) => {
      if (!parts.analyse.checked) return;
      const why = element("p", { className: "prose help" }, advice.explanation ?? "");
      parts.advice.replaceChildren(verdictOf(advice, game.seat, "p"), why);
    };
    consult("match/advice", { explain: !view.scene }, use, () => parts.advice.replaceChildren());
  }

  function showTree() {
    const asked = game;
    const judge = (line) => ask("match/verdicts", { ...asked, line });
    if (parts.explore.open && view && (isPersons() || isOver()))
      grow(parts.tree, game.line, game.seat, judge);
    else parts.tree.replaceChildren();
  }

  for (const button of [parts.mirror, parts.verdicts])
    button.onclick = () => {
      button.ariaPressed = !isOn(button);
      aids = {};
      strip.clear();
      render();
      showAids();
    };
  parts.hint.onclick = hint;
  parts.undo.onclick = () => show({ ...game, line: game.line.slice(0, isPersons() ? -2 : -1) });
  parts.find.oninput = () => show(game, { find: parts.find.value });
  parts.analyse.onchange = showWinner;
  parts.explore.ontoggle = showTree;

  function stop() {
    turn += 1;
    [game, view] = [null, null];
  }

  return { show, stop };
}

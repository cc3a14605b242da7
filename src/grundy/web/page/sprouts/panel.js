// What is said of a game round its drawing: whose turn it is, why it is over, and its moves.
import { $, element } from "../common.js";
import { refill, reveal } from "../controls.js";
import { say } from "../words.js";
import { blunderInWords, reviewOf } from "./advice.js";

function showStatus({ game, mover, loser }, isThinking) {
  let [seat, doing] = [mover, isThinking ? "thinking" : "toMove"];
  if (loser !== null)
    [seat, doing] = game.players.length === 2 ? [1 - loser, "wins"] : [loser, "loses"];
  $("status").textContent = say(doing, seat + 1);
  $("status").className = `status seat${seat}`;
  $("board").setAttribute("class", `seat${mover}`);
}

function captionOf(view, goal) {
  if (view.loser === null) return blunderInWords(view) || `${say("howInShort")} ${goal}`;
  const why = say(view.game.misere ? "overMisere" : "overNormal", view.loser + 1);
  return `${why} ${blunderInWords(view)}`.trim();
}

function showMoves(view, marked, goTo) {
  const { played, players } = view.game;
  const blunder = reviewOf(view)?.blunder;
  const items = view.moves.map((move, ply) => {
    const button = element("button", { onclick: () => goTo(ply) }, move);
    if (ply === marked) button.ariaCurrent = "step";
    const item = element("li", { className: `seat${ply % players.length}` }, button);
    item.classList.toggle("undone", ply >= played);
    item.classList.toggle("blunder", ply + 1 === blunder);
    return item;
  });
  refill($("moves"), items);
  reveal($("moves"), items[marked ?? (blunder || played) - 1]);
}

export function showPanel(view, { strip, isThinking, marked, goTo }) {
  const goal = say(view.game.misere ? "goalMisere" : "goalNormal");
  $("how-to-win").textContent = goal;
  strip.caption(captionOf(view, goal));
  showStatus(view, isThinking);
  showMoves(view, marked, goTo);
}

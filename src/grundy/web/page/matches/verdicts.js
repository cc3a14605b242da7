// Verdicts in words, and the tree of moves. A winner is a seat, "draw" or "unknown".
import { element } from "../common.js";
import { badged } from "../controls.js";
import { say } from "../words.js";

// `seat` is the person's.
export function verdictOf({ winner, proved }, seat, tag = "span") {
  if (winner === "unknown") return badged("unknown", tag === "p" ? say("tooLarge") : "", tag);
  const result = winner === seat ? "goodForYou" : "goodForSolver";
  return badged(proved ? "proved" : "guess", say(winner === "draw" ? "drawn" : result), tag);
}

// Fills a box with the moves after a line of play. Each opens to show the replies to it.
// `judge` asks the server for a line's moves with their verdicts.
export async function grow(box, line, seat, judge) {
  const waiting = element("p", { className: "help" }, say("working"));
  box.replaceChildren(waiting);
  let parts;
  try {
    const { moves, hasMore } = await judge(line);
    parts = moves.map((move) => branchOf(move, line, seat, judge));
    if (hasMore) parts.push(element("p", { className: "help" }, say("moreInTree")));
    if (!moves.length) parts.push(element("p", { className: "help" }, say("noMoveLeft")));
  } catch (error) {
    const again = () => grow(box, line, seat, judge);
    parts = [
      element("p", {}, error.message),
      element("button", { onclick: again }, say("tryAgain")),
    ];
  }
  waiting.replaceWith(...parts); // which does nothing if the box has been filled again
}

function branchOf(move, line, seat, judge) {
  const words = element("span", { className: `words seat${line.length % 2}` }, move.words);
  const label = [words, " ", verdictOf(move, seat)];
  if (move.ends) return element("p", { className: "leaf" }, ...label);
  const replies = element("div");
  const branch = element("details", {}, element("summary", {}, ...label), replies);
  const open = () => grow(replies, [...line, move.number], seat, judge);
  branch.addEventListener("toggle", open, { once: true });
  return branch;
}

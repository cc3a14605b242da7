// Who wins. Every verdict carries a badge that says whether it is proved.
import { $, element, recall, remember } from "../common.js";
import { badged } from "../controls.js";
import { say } from "../words.js";

// Of the latest game that was played out: { game, blunder }. The blunder is the number of the move
// that lost it, 0 if the loser never could have won, or null if that is not known.
let review = recall("review");

// It stays the same when moves are undone.
const keyOf = ({ game, moves }) =>
  JSON.stringify([game.spots.length, game.misere, game.players.length, moves]);

export const reviewOf = (view) => (review?.game === keyOf(view) ? review : null);

export function keepReview(view, { blunder }) {
  if (view.loser === null || view.game.players.length > 2) return;
  review = { game: keyOf(view), blunder };
  remember("review", review);
}

export function blunderInWords(view) {
  const blunder = reviewOf(view)?.blunder;
  return blunder ? say("blunder", blunder, view.moves[blunder - 1]) : "";
}

function verdicts({ safe, guess }) {
  if (safe.every((each) => each === null)) {
    return [
      guess === null
        ? badged("unknown", say("tooLarge"))
        : badged("guess", say("conjectured", guess + 1)),
    ];
  }
  if (safe.length === 2) {
    const firstWins = safe[0] ?? !safe[1];
    return [badged("proved", say("willWin", firstWins ? 1 : 2))];
  }
  return safe.map((isSafe, seat) =>
    isSafe === null
      ? badged("unknown", say("player", seat + 1))
      : badged("proved", say(isSafe ? "canAvoid" : "cannotAvoid", seat + 1)),
  );
}

function landOf({ spots, nimber }) {
  const mark = (isOn) => () => {
    for (const spot of spots) $("spots").children[spot - 1]?.classList.toggle("marked", isOn);
  };
  const named = spots.length > 6 ? `${spots.slice(0, 5).join(", ")}, …` : spots.join(", ");
  const text = say("land", named, nimber ?? say("unknown"));
  return element("li", { onpointerenter: mark(true), onpointerleave: mark(false) }, text);
}

function ofPosition(advice) {
  if (!advice) return [element("p", {}, say("working"))];
  if (advice.hasFailed) return [badged("unknown", say("noAnswer"))];
  const lands = [
    element("ul", {}, ...advice.lands.map(landOf)),
    element("p", { className: "help" }, say("aboutNimbers")),
  ];
  return [...verdicts(advice), ...(advice.lands.length ? lands : [])];
}

function ofWholeGame(view) {
  if (!reviewOf(view)) return [];
  if (review.blunder === null) return [badged("unknown", say("blunderUnknown"))];
  return [badged("proved", blunderInWords(view) || say("noBlunder"))];
}

export function showAdvice(view, advice) {
  const isWanted = $("analyse").checked && view.loser === null;
  $("advice").replaceChildren(...ofWholeGame(view), ...(isWanted ? ofPosition(advice) : []));
}

// The written solution of a worked problem.
import { element } from "../common.js";
import { badged } from "../controls.js";
import { say } from "../words.js";

const BADGES = { machine: "proved", prose: "argued", unproved: "unknown" };

const WORDS = /\p{L}{3,} \p{L}{2,}/u;

// A line that is not a sentence is part of a table or a board, whose columns must line up.
function stepOf({ text, by }) {
  const [first, ...rest] = text.split("\n");
  const item = badged(BADGES[by], first, "li");
  const lineOf = (line) =>
    element(WORDS.test(line) ? "p" : "pre", { className: "prose" }, line || " ");
  item.append(...rest.map(lineOf));
  return item;
}

export function solutionOf({ answer_in_words: answer, proved, steps, picture }) {
  const heading = element("h2", {}, say(proved ? "answer" : "unprovedAnswer", answer));
  // As an image, a picture can run no script and clashes with none of the page's styles.
  const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  const image = picture ? element("img", { src, alt: say("solutionPicture") }) : "";
  return [heading, element("ol", {}, ...steps.map(stepOf)), image];
}

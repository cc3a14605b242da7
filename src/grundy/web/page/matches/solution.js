// The written solution of a worked problem.
import { element } from "../common.js";
import { badged } from "../controls.js";
import { say } from "../words.js";

const BADGES = { machine: "proved", prose: "argued", unproved: "unknown" };

export function solutionOf({ answer_in_words: answer, proved, steps, picture }) {
  const items = steps.map(({ text, by }) => badged(BADGES[by], text, "li"));
  const heading = element("h2", {}, say(proved ? "answer" : "unprovedAnswer", answer));
  // As an image, a picture can run no script and clashes with none of the page's styles.
  const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  const image = picture ? element("img", { src, alt: say("solutionPicture") }) : "";
  return [heading, image, element("ol", { className: "prose" }, ...items)];
}

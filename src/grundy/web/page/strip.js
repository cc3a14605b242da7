// The strip under a board. It shows the latest message, or else a caption. It has room of its own,
// so it covers nothing; but while it is scrolled out of sight, a new message floats on the screen.
import { element } from "./common.js";
import { say } from "./words.js";

export function createStrip(box) {
  const text = element("p", { role: "alert" });
  const button = element("button", { hidden: true });
  const note = element("div", { className: "note" }, text, button);
  const caption = element("p", { className: "caption", ariaLive: "polite" });
  box.append(note, caption);
  const watch = (entries) => box.classList.toggle("away", entries.at(-1).intersectionRatio < 0.9);
  new IntersectionObserver(watch, { threshold: 0.9 }).observe(box);
  let timer;

  // An action is { label, run }. A message floats for as long as it takes to read, unless it has
  // an action or tells of work that goes on.
  function show(words, look, action) {
    if (!action && document.activeElement === button) focusPlay(box);
    text.textContent = words;
    note.className = words ? `note fresh ${look}` : "note empty";
    caption.hidden = Boolean(words);
    button.hidden = !action;
    button.textContent = action?.label ?? "";
    button.onclick = () => {
      show("");
      action.run();
    };
    clearTimeout(timer);
    if (action || look === "working") return;
    timer = setTimeout(() => note.classList.remove("fresh"), 5000 + 60 * words.length);
  }
  show("");

  return {
    clear: () => show(""),
    tell: (words, action) => show(words, "", action),
    warn: (words) => show(words, "wrong"),
    work: () => show(say("working"), "working"),
    complain(error, again) {
      const mayHelp = again && !error.isRefusal;
      show(error.message, "wrong", mayHelp ? { label: say("tryAgain"), run: again } : null);
    },
    caption(words) {
      if (caption.textContent !== words) caption.textContent = words;
    },
  };
}

// Puts the focus where play goes on, in the tab that holds an element.
export function focusPlay(inside) {
  const tab = inside.closest("main");
  const places = [...tab.querySelectorAll(".stage [tabindex='0']"), tab.querySelector(".status")];
  places.find((place) => place.getClientRects().length)?.focus({ preventScroll: true });
}

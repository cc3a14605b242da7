// Buttons and lists that behave well for the keyboard.
import { element } from "./common.js";
import { focusPlay } from "./strip.js";
import { say } from "./words.js";

const SAME_KEYSTROKE = 150; // milliseconds from a key to the change that it causes

// A control that is `disabled` drops the focus. This one keeps it, and ignores clicks.
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", !isEnabled);
}
document.addEventListener(
  "click",
  (event) => event.target.closest("[aria-disabled='true']") && event.stopPropagation(),
  { capture: true },
);

export function hide(control, isHidden) {
  if (isHidden && control.contains(document.activeElement)) focusPlay(control);
  control.hidden = isHidden;
}

// A closed list changes at every arrow key. Such a change is only looked at: Enter chooses it.
// `onLeft` is called if the focus leaves before that.
export function onChosen(select, choose, onLeft = () => {}) {
  let browsedAt = Number.NEGATIVE_INFINITY;
  let isWaiting = false;
  select.addEventListener("keydown", (event) => {
    const isEnter = event.key === "Enter";
    browsedAt = isEnter ? Number.NEGATIVE_INFINITY : performance.now();
    if (!isEnter || !isWaiting) return;
    event.preventDefault();
    isWaiting = false;
    choose();
  });
  select.addEventListener("change", () => {
    isWaiting = performance.now() - browsedAt < SAME_KEYSTROKE;
    if (!isWaiting) choose();
  });
  select.addEventListener("blur", () => {
    if (isWaiting) onLeft();
    isWaiting = false;
  });
}

const itemsOf = (box) => [...box.querySelectorAll("button, [role='button']")];

// The nearest item in the nearest row above (-1) or below (1).
function inNextRow(items, from, way) {
  const here = from.getBoundingClientRect();
  const distances = items.map((item) => {
    const there = item.getBoundingClientRect();
    const ahead = way * (there.top - here.top);
    return ahead > 1 ? 1000 * ahead + Math.abs(there.left - here.left) : Number.POSITIVE_INFINITY;
  });
  const least = Math.min(...distances);
  return Number.isFinite(least) ? items[distances.indexOf(least)] : from;
}

function moveFocus(event) {
  const items = itemsOf(event.currentTarget);
  const at = items.indexOf(event.target);
  const ways = {
    ArrowLeft: () => items[at - 1],
    ArrowRight: () => items[at + 1],
    ArrowUp: () => inNextRow(items, event.target, -1),
    ArrowDown: () => inNextRow(items, event.target, 1),
    Home: () => items[0],
    End: () => items.at(-1),
  };
  if (at < 0 || !ways[event.key] || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  ways[event.key]()?.focus();
}

function makeTabStop({ currentTarget, target }) {
  const items = itemsOf(currentTarget);
  if (items.includes(target)) for (const item of items) item.tabIndex = item === target ? 0 : -1;
}

// Fills a box. Its buttons are one stop for Tab, the arrows go among them, and the focus stays.
export function refill(box, children) {
  const hadFocus = box !== document.activeElement && box.contains(document.activeElement);
  const at = itemsOf(box).findIndex((item) => item.tabIndex === 0);
  const { scrollLeft, scrollTop } = box;
  box.replaceChildren(...children);
  const items = itemsOf(box);
  const target = items[Math.min(Math.max(at, 0), items.length - 1)];
  makeTabStop({ currentTarget: box, target });
  box.addEventListener("keydown", moveFocus);
  box.addEventListener("focusin", makeTabStop);
  box.scrollTo(scrollLeft, scrollTop);
  if (hadFocus && target) target.focus({ preventScroll: true });
  else if (hadFocus) focusPlay(box);
}

// Scrolls a list to an item, and leaves the page where it is.
export function reveal(list, item) {
  if (!item) return;
  const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop);
}

// Lists the moves of a game for two, with the latest in view.
export function showLog(list, texts, firstSeat = 0) {
  const item = (text, ply) => element("li", { className: `seat${(firstSeat + ply) % 2}` }, text);
  list.replaceChildren(...texts.map(item));
  reveal(list, list.lastChild);
}

// The badge is "proved", "guess" or "unknown".
export const badged = (badge, text, tag = "p") =>
  element(tag, {}, element("span", { className: `badge ${badge}` }, say(badge)), ` ${text}`);

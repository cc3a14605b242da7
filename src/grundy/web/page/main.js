// Starts the page: its language, and which tab it shows.
import { $, recall, remember } from "./common.js";
import * as heaps from "./heaps.js";
import { createTab } from "./matches/tab.js";
import * as sprouts from "./sprouts/game.js";
import { language, translate } from "./words.js";

const { ownGame } = document.documentElement.dataset;

// Each has `start`, for when it is first shown, and `retell`, for a change of language.
const tabs = { sprouts, heaps, boards: createTab("boards"), problems: createTab("problems") };
if (ownGame) tabs.own = createTab("own");
const started = new Set();

// The person's own choice comes first; then the server's language, unless it is the default one.
translate(recall("language") ?? (language() === "en" ? navigator.language : language()));
$("language").value = language();
$("language").onchange = () => {
  remember("language", $("language").value);
  translate($("language").value);
  for (const name of started) tabs[name].retell();
};

function show(name) {
  for (const each of Object.keys(tabs)) {
    $(each).hidden = each !== name;
    $(`show-${each}`).ariaPressed = each === name;
  }
  remember("shown", name);
  if (!started.has(name)) tabs[name].start();
  started.add(name);
}

for (const name of Object.keys(tabs)) {
  $(`show-${name}`).hidden = false;
  $(`show-${name}`).onclick = () => show(name);
}
if (ownGame && recall("ownGame") !== ownGame) {
  remember("ownGame", ownGame);
  show("own");
} else {
  show(Object.hasOwn(tabs, recall("shown")) ? recall("shown") : "sprouts");
}

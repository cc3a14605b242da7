// The game of Sprouts. The server judges every move; this only holds its latest answer.
import { $, recall, remember, sleep, wait } from "../common.js";
import { enable, hide } from "../controls.js";
import { ask, insist } from "../server.js";
import { createStrip } from "../strip.js";
import { say } from "../words.js";
import { keepReview, showAdvice } from "./advice.js";
import * as files from "./files.js";
import { listen, showStroke } from "./hand.js";
import { showPanel } from "./panel.js";
import { createPicker } from "./picker.js";
import * as picture from "./picture.js";
import * as settings from "./settings.js";

const TYPING = 500; // milliseconds before the computer opens, since the settings may change again

let tab = Math.random().toString(36); // it names the server's solver for this page
let view = null;
let advice = null;
let marked = null; // the move that was clicked in the list, from 0
let isPaused = false;
let isBusy = false;
let isUntouched = false; // the game was begun here, and no person has moved in it
let turn = 0; // rises when the game changes, so that a late answer is dropped

const current = () => view;
const strip = createStrip($("message"));
const picker = createPicker({
  strip,
  current,
  play: (curve) => change("curves", { ...curve, play: true }),
});

const seats = () => view.game.players.length;
const isHuman = (ply) => view.game.players[ply % seats()] === "human";
const firstPerson = () => view.game.players.indexOf("human"); // -1 if there is none
const mayMove = () => view !== null && !isBusy && view.loser === null && isHuman(view.game.played);
const shape = () => picture.shapeOf(view.game, view.game.played);

export function retell() {
  strip.clear();
  settings.renderSeats();
  if (!view) return;
  if (!isBusy) picture.draw(shape(), view.lives, seats());
  render();
}

function render() {
  const { played, ends } = view.game;
  showPanel(view, { strip, isThinking: !isHuman(played) && !isPaused, marked, goTo });
  $("board").setAttribute("aria-busy", isBusy);
  enable($("undo"), played > Math.max(firstPerson(), 0));
  enable($("redo"), played < ends.length);
  enable($("hint"), mayMove());
  $("pending").hidden = isBusy || settings.areThoseOf(view.game);
  const isHeldUp = isPaused && !isHuman(played);
  hide($("pause"), view.loser !== null || (firstPerson() >= 0 && !isHeldUp));
  $("pause").textContent = say(isPaused ? "resume" : "pause");
  picture.mark(marked);
  picker.render();
  showAdvice(view, advice);
}

// Asks for a new state of the game, shows it, and lets the computer go on. Says if it was accepted.
// A game that the page began by itself is not kept, so that it never replaces one that is.
async function change(route, body, options = {}) {
  const { pauses = false, isNew = false, isKept = true, request = ask } = options;
  const mine = ++turn;
  if (isBusy && route === "new") tab = Math.random().toString(36); // the old one may be searching
  isBusy = true;
  picker.cancel();
  picture.preview([]);
  if (view) render();
  let answer;
  try {
    answer = await request(route, { tab, game: view?.game, ...body });
  } catch (error) {
    if (mine !== turn) return false;
    isBusy = false;
    isPaused = true;
    strip.complain(error, () => change(route, body, options));
    if (view) picture.draw(shape(), view.lives, seats());
    if (view) render();
    return false;
  }
  if (mine !== turn) return true;
  const players = view?.game.players ?? [];
  view = answer;
  advice = null;
  marked = options.marks ?? null;
  isPaused = pauses && (view.game.ends.length > 0 || route === "view");
  isUntouched = route === "new" || (isUntouched && route === "computer");
  if (isKept) remember("sprouts", view.game);
  showStroke([]);
  if (route === "load") strip.tell(files.remarksOn(answer, players));
  else strip.tell(answer.status === "guess" ? say("guessed") : "");
  $("record").value = view.record;
  $("position").textContent = view.position;
  if (isNew) settings.show(view.game);
  if (isNew || marked !== null) scrollTo(0, 0); // on a phone the panels lie below the paper
  if (answer.drawn) {
    const drawn = picture.shapeOf(answer.drawn);
    await picture.animate(drawn, shape(), view.lives, seats(), route !== "stroke");
  }
  if (mine !== turn) return true;
  isBusy = false;
  picture.draw(shape(), view.lives, seats());
  if (isNew || route === "new") picture.fit();
  goOn(route === "new" && !isNew ? TYPING : 0);
  return true;
}

async function goOn(delay) {
  const mine = turn;
  const isComputers = view.loser === null && !isHuman(view.game.played) && !isPaused;
  render();
  if (!isComputers || $("analyse").checked) await advise();
  if (isComputers && $("analyse").checked) await wait(600);
  if (isComputers && delay) await sleep(delay);
  if (isComputers && mine === turn) change("computer", {});
}

// It is asked for even when hidden: the computer thinks while a person does.
async function advise() {
  const [mine, asked] = [turn, view];
  const isShown = $("analyse").checked || view.loser !== null;
  if (!isShown && !view.game.players.includes("perfect")) return;
  try {
    const answer = await ask("advice", { tab, game: view.game, lands: $("analyse").checked });
    keepReview(asked, answer);
    if (mine === turn) advice = answer;
  } catch (error) {
    if (mine !== turn) return;
    advice = { hasFailed: true };
    if (isShown) strip.complain(error, advise);
  }
  if (!isBusy) render();
}

// A setting applies at once, unless it would lose a person's lines or change the result of a
// finished game. Then the panel says that it is for the next game.
function applySetup() {
  if (!view) return;
  const { players, misere } = settings.chosen();
  const { ends, played } = view.game;
  const isBlank = ends.length === 0 || (isUntouched && ends.length <= firstPerson());
  const keepsSeats = players.length === seats();
  const keepsRules = keepsSeats && misere === view.game.misere;
  const isSame = keepsRules && players.join() === view.game.players.join();
  if (isBlank && $("count").checkValidity()) change("new", settings.chosen());
  else if (isSame || (view.loser !== null && !keepsRules)) render();
  else {
    const pauses = played < ends.length || !keepsSeats;
    change("view", { game: { ...view.game, players, misere } }, { pauses });
  }
}

// Goes to the last or the next turn of a person.
function travel(step) {
  const [first, last] = [Math.max(firstPerson(), 0), view.game.ends.length];
  let played = view.game.played + step;
  if (played > last || (step < 0 && played < first)) return;
  while (firstPerson() >= 0 && played < last && !isHuman(played)) played += step;
  change("view", { game: { ...view.game, played } }, { pauses: true });
}

function goTo(ply) {
  change("view", { game: { ...view.game, played: ply + 1 } }, { pauses: true, marks: ply });
}

async function onStroke(points) {
  if (!(await change("stroke", { points }))) showStroke(points, true);
}

async function hint() {
  const mine = turn;
  picker.cancel();
  strip.work();
  enable($("hint"), false);
  try {
    const { line, status } = await ask("hint", { tab, game: view.game });
    if (mine !== turn) return;
    picker.cancel();
    picture.preview(line);
    strip.tell(say(`hint_${status}`));
  } catch (error) {
    if (mine === turn) strip.complain(error, hint);
  }
  enable($("hint"), mayMove());
}

function load(text) {
  change("load", { text, game: null, players: view?.game.players }, { pauses: true, isNew: true });
}

function newGame(options = {}) {
  return change("new", settings.chosen(), { isNew: true, ...options });
}

// A kept game stays kept, whatever becomes of the request for it.
async function resume() {
  const game = recall("sprouts");
  const options = {
    pauses: game?.played < game?.ends?.length,
    isNew: true,
    isKept: !game,
    request: insist(strip, () => turn),
  };
  const mine = turn + 1;
  const isShown = game && (await change("view", { game }, options));
  if (!isShown && turn <= mine) await newGame(options);
}

function onKey(event) {
  if ($("sprouts").hidden || !view || event.target.matches("input, textarea, select")) return;
  const key = `${event.ctrlKey || event.metaKey ? "^" : ""}${event.key}`;
  const actions = {
    "^z": () => travel(-1),
    "^Z": () => travel(1),
    "^y": () => travel(1),
    Escape: picker.cancel,
    ArrowLeft: picker.isOpen() && (() => picker.step(-1)),
    ArrowRight: picker.isOpen() && (() => picker.step(1)),
    "+": () => picture.zoom(0.8),
    "-": () => picture.zoom(1.25),
    0: picture.fit,
  };
  if (!actions[key]) return;
  event.preventDefault();
  actions[key]();
}

export async function start() {
  listen({ mayMove, onStroke, onSpot: picker.pick, onPaper: picker.cancel });
  files.listen({ strip, current, load });
  settings.listen(applySetup);
  const clicks = {
    undo: () => travel(-1),
    redo: () => travel(1),
    hint,
    fit: picture.fit,
    "zoom-in": () => picture.zoom(0.8),
    "zoom-out": () => picture.zoom(1.25),
    pause: () => change("view", {}, { pauses: !isPaused }),
  };
  for (const [id, action] of Object.entries(clicks)) $(id).onclick = action;
  $("analyse").onchange = () => {
    if (!view) return;
    advice = null;
    showAdvice(view, advice);
    advise();
  };
  $("setup").onsubmit = (event) => {
    event.preventDefault();
    newGame();
  };
  document.addEventListener("keydown", onKey);
  settings.renderSeats(["human", "perfect"]);
  await resume();
}

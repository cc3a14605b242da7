// A tab that offers games against the solver: "boards", "problems", or the user's "own" game.
// Each game keeps its place, so choosing another discards nothing.
import { $, element, recall, remember } from "../common.js";
import { ask as askServer, insist } from "../server.js";
import { createStrip } from "../strip.js";
import { say } from "../words.js";
import { createPlay } from "./play.js";
import { solutionOf } from "./solution.js";

export function createTab(kind) {
  const main = Object.assign($("match").content.firstElementChild.cloneNode(true), { id: kind });
  document.body.append(main);
  const named = [...main.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  const parts = Object.fromEntries(named);
  const strip = createStrip(parts.message);
  // The user's own game may have any time limit, and a solution has one of 90 seconds.
  const patience = { boards: undefined, problems: 120, own: Number.POSITIVE_INFINITY }[kind];
  const ask = (route, body) => askServer(route, { kind, ...body }, patience);
  const play = createPlay({ parts, strip, ask, onShown });

  const kept = { name: null, games: {}, ...recall(kind) };
  let offers = [];
  let firstSeat = 0;
  let hasScene = true;
  let isRevealed = false;
  let turn = 0; // rises with each choice in the form, so that a late answer is dropped

  const offer = () => offers.find(({ name }) => name === parts.name.value);
  const inForce = () => kept.games[offer().name];

  function chosen() {
    const fields = [...parts.fields.querySelectorAll("[name]")];
    const settings = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    return { name: offer().name, settings, seat: Number(parts.second.checked), line: [] };
  }

  function keep(game) {
    kept.name = game.name;
    kept.games = { ...(kind === "own" ? {} : kept.games), [game.name]: game };
    remember(kind, kept);
  }

  function onShown(game, view) {
    hasScene = Boolean(view.scene);
    keep(game);
    render();
  }

  function render() {
    const { isGame } = offer();
    const isPlayed = isGame && !isRevealed;
    for (const name of ["status", "tools", "side"]) parts[name].hidden = !isPlayed;
    for (const name of ["rules", "order", "new"]) parts[name].hidden = !isGame;
    parts.scene.hidden = !isPlayed || !hasScene;
    parts.listing.hidden = !isPlayed || hasScene;
    parts.solution.hidden = isPlayed;
    main.classList.toggle("reading", !isPlayed);
    parts.reveal.hidden = kind !== "problems";
    parts.reveal.textContent = say(isRevealed ? "hideSolution" : "showSolution");
    const summary = (game) => JSON.stringify([game?.settings, game?.seat]);
    parts.pending.hidden = !isGame || !inForce() || summary(chosen()) === summary(inForce());
  }

  function fieldOf({ name, label, default: usual, choices }, settings) {
    const options = Object.entries(choices ?? {}).map(([value, text]) => new Option(text, value));
    const typed = { name, required: true, spellcheck: false, autocapitalize: "off" };
    const input = choices ? element("select", { name }, ...options) : element("input", typed);
    input.value = settings?.[name] ?? usual;
    return element("label", {}, element("span", {}, label), input);
  }

  // Asks about a problem, and gives null if that failed or came too late.
  async function read(route, game, again) {
    const mine = turn;
    try {
      const answer = await ask(route, game);
      return mine === turn ? answer : null;
    } catch (error) {
      if (mine === turn) strip.complain(error, again);
      return null;
    }
  }

  // Says if the game was accepted.
  async function open(game) {
    turn += 1;
    const mine = turn;
    if (kind === "problems") {
      const answer = await read("problem/statement", game, () => open(game));
      if (!answer) return mine !== turn;
      Object.assign(parts.statement, { textContent: answer.statement, hidden: false });
      parts.solution.replaceChildren(element("p", { className: "help" }, say("thinkFirst")));
      strip.clear();
    }
    if (!offer().isGame) {
      play.stop();
      strip.caption("");
      keep(game);
    }
    render();
    const isAccepted = !offer().isGame || (await play.show(game));
    if (isRevealed && mine === turn) showSolution();
    return isAccepted;
  }

  async function showSolution() {
    parts.solution.replaceChildren();
    strip.work();
    const worked = await read("problem/solution", inForce() ?? chosen(), showSolution);
    if (!worked) return;
    strip.clear();
    parts.solution.replaceChildren(...solutionOf(worked));
    parts.solution.firstChild.scrollIntoView({ block: "nearest" });
  }

  function showForm(game) {
    parts.fields.replaceChildren(...offer().fields.map((field) => fieldOf(field, game?.settings)));
    parts.second.checked = (game?.seat ?? firstSeat) === 1;
  }

  function choose() {
    const game = inForce();
    showForm(game);
    open(game ?? chosen());
  }

  async function start() {
    parts.kind.textContent = say(kind === "problems" ? "problem" : "game");
    const answer = await insist(strip, () => turn)("offers", {}).catch(strip.complain);
    if (!answer) return;
    offers = answer[kind];
    firstSeat = Number(kind === "own" && answer.solverStarts);
    parts.name.replaceChildren(...offers.map(({ name, title }) => new Option(title, name)));
    if (offers.some(({ name }) => name === kept.name)) parts.name.value = kept.name;
    parts.chooser.hidden = offers.length < 2;
    Object.assign(parts.title, { textContent: offer().title, hidden: offers.length > 1 });
    choose();
  }

  // Until the person has moved, any change starts the game again.
  parts.setup.onchange = ({ target }) => {
    if (target === parts.name) {
      isRevealed = false;
      choose();
    } else if (inForce()?.line.length > inForce()?.seat) render();
    else open(chosen());
  };
  parts.setup.onsubmit = async (event) => {
    event.preventDefault();
    isRevealed &&= !offer().isGame;
    if (await open(chosen())) parts.tools.scrollIntoView({ block: "nearest" });
  };
  parts.reveal.onclick = () => {
    isRevealed = !isRevealed;
    open(inForce() ?? chosen());
  };
  return { start, retell: start };
}

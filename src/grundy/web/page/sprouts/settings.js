// The form that sets up a game of Sprouts.
import { $, element } from "../common.js";
import { onChosen } from "../controls.js";
import { say } from "../words.js";

const LEVELS = ["human", "random", "easy", "hard", "perfect"];

let onChange = () => {};

const chosenPlayers = () => [...$("players").querySelectorAll("select")].map((each) => each.value);
const startOf = (game) => game.spots.length - game.ends.length;

export const chosen = () => ({
  spots: $("count").valueAsNumber,
  players: chosenPlayers(),
  misere: $("misere").checked,
});

export function listen(action) {
  onChange = action;
  $("count").oninput = action;
  $("misere").onchange = action;
  $("seats").oninput = () => {
    renderSeats();
    action();
  };
}

export function renderSeats(players = chosenPlayers()) {
  const count = Math.min(Math.max($("seats").valueAsNumber || 2, 2), 6);
  const rows = Array.from({ length: count }, (_, seat) => {
    const options = LEVELS.map((level) => new Option(say(level), level));
    const select = element("select", { id: `seat${seat}` }, ...options);
    select.value = players[seat] ?? "human";
    onChosen(select, onChange, onChange);
    const name = element("span", {}, say("player", seat + 1));
    return element("label", { className: `seat${seat}` }, name, select);
  });
  $("players").replaceChildren(...rows);
}

export function show(game) {
  $("count").value = startOf(game);
  $("seats").value = game.players.length;
  $("misere").checked = game.misere;
  renderSeats(game.players);
}

export function areThoseOf(game) {
  const { players, misere } = game;
  const inForce = { spots: startOf(game), players, misere };
  return (
    JSON.stringify(chosen()) === JSON.stringify(inForce) &&
    $("seats").valueAsNumber === players.length
  );
}

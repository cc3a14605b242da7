// Saving and loading a game, its record and its picture.
import { $, element } from "../common.js";
import { ask } from "../server.js";
import { say } from "../words.js";

const LARGEST_FILE = 2e6;

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// What a person should know of a game that has been loaded in place of one with these players.
export function remarksOn({ game, namedWinner, loserOfTwo }, players) {
  const remarks = [];
  if (namedWinner !== null && loserOfTwo === null) remarks.push(say("unfinished", namedWinner + 1));
  if (namedWinner !== null && loserOfTwo === namedWinner)
    remarks.push(say("wrongWinner", namedWinner + 1, 2 - loserOfTwo));
  if (game.players.join() !== players.join())
    remarks.push(say("otherSeats", game.players.map((player) => say(player)).join("; ")));
  return remarks.join(" ");
}

// `current` gives the view of the game that is shown.
export function listen({ strip, current, load }) {
  async function exportPicture() {
    try {
      download("sprouts.svg", "image/svg+xml", (await ask("svg", { game: current().game })).svg);
    } catch (error) {
      strip.complain(error, exportPicture);
    }
  }
  $("export").onclick = exportPicture;
  $("save").onclick = () =>
    download("sprouts.json", "application/json", JSON.stringify(current().game));
  $("download").onclick = () => download("sprouts.txt", "text/plain", `${current().record}\n`);
  // The newer Clipboard API is withheld from a page that a phone opens over plain HTTP.
  $("copy").onclick = () => {
    $("record").select();
    strip.tell(say(document.execCommand("copy") ? "copied" : "copyByHand"));
  };
  $("replay").onclick = () => load($("record").value);
  $("load").onclick = () => $("file").click();
  $("file").onchange = async () => {
    const [file] = $("file").files;
    if (file?.size > LARGEST_FILE) strip.warn(say("bigFile"));
    else if (file) load(await file.text());
    $("file").value = "";
  };
}

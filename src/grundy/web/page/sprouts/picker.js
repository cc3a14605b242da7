// Moving without a drag: two spots are picked, and then one of the curves between them.
import { $ } from "../common.js";
import { ask } from "../server.js";
import { say } from "../words.js";
import * as picture from "./picture.js";

// `current` gives the view of the game that is shown, and `play` makes the move that is chosen.
export function createPicker({ strip, current, play }) {
  let picked = null; // { a }, and then { a, b, index, count }

  function render() {
    const isOpen = Boolean(picked?.count);
    $("picker").classList.toggle("aside", !isOpen);
    $("toolbar").classList.toggle("aside", isOpen);
    if (isOpen) $("curve").textContent = say("curve", picked.index + 1, picked.count);
    for (const spot of $("spots").children)
      spot.classList.toggle("chosen", [picked?.a, picked?.b].includes(Number(spot.dataset.spot)));
  }

  function cancel() {
    if (!picked) return;
    if ($("picker").contains(document.activeElement))
      $("spots").children[picked.a - 1].focus({ preventScroll: true });
    picked = null;
    picture.preview([]);
    strip.clear();
    render();
  }

  async function showCurve(wanted) {
    const before = picked;
    try {
      const { count, index, line } = await ask("curves", { game: current().game, ...wanted });
      if (picked !== before) return;
      picked = { ...wanted, index, count };
      strip.clear();
      picture.preview(line);
      render();
      if (!before.count) $("choose").focus({ preventScroll: true });
    } catch (error) {
      if (picked !== before) return;
      if (error.isRefusal) cancel();
      strip.complain(error, () => showCurve(wanted));
    }
  }

  function pick(spot) {
    if (!current().lives[spot - 1]) return strip.warn(say("full", spot));
    if (picked && !picked.b) return showCurve({ a: picked.a, b: spot, index: 0 });
    picked = { a: spot };
    picture.preview([]);
    strip.tell(say("secondSpot"));
    render();
  }

  const step = (by) => picked?.count && showCurve({ ...picked, index: picked.index + by });

  $("previous").onclick = () => step(-1);
  $("next").onclick = () => step(1);
  $("choose").onclick = () => play(picked);
  $("cancel").onclick = cancel;
  return { pick, step, cancel, render, isOpen: () => Boolean(picked?.count) };
}

// Asking the server.
import { sleep } from "./common.js";
import { language, say } from "./words.js";

const PATIENCE = 45; // seconds: three times the longest search for a move
const RETRY = 1500; // milliseconds

// Throws an Error whose message is fit to show. It has isRefusal if asking again would not help.
export async function ask(route, body, seconds = PATIENCE) {
  let response;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": language() },
      body: JSON.stringify(body),
      signal: Number.isFinite(seconds) ? AbortSignal.timeout(1000 * seconds) : null,
    });
    if (response.ok) return await response.json();
  } catch {
    throw new Error(say("offline"));
  }
  if (response.status === 403) throw new Error(say("staleLink"));
  const answer = await response.json().catch(() => ({}));
  const isRefusal = [400, 413, 422].includes(response.status);
  if (answer.code) throw Object.assign(new Error(say(answer.code, answer.spot)), { isRefusal });
  const message = isRefusal ? say("refused", answer.error) : say("failed");
  throw Object.assign(new Error(message), { isRefusal });
}

// Like `ask`, but it goes on until the server answers, or until what `turn` gives has changed.
export const insist = (strip, turn) => async (route, body) => {
  const mine = turn();
  while (true) {
    try {
      return await ask(route, body);
    } catch (error) {
      if (error.isRefusal || turn() !== mine) throw error;
      strip.warn(error.message);
      await sleep(RETRY);
    }
  }
};

// What every tab uses: elements, time, and the browser's storage.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const pair of Object.entries(attributes)) made.setAttribute(...pair);
  made.append(...children);
  return made;
}

// A browser's tab comes back to its own game, and a new one to the latest one.
export function remember(name, value) {
  try {
    for (const store of [sessionStorage, localStorage]) store.setItem(name, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The game goes on without it.
  }
}

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name));
  } catch {
    return null;
  }
}

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
// For a pause that only paces what is shown.
export const wait = (milliseconds) => sleep(isStill() ? 0 : milliseconds);

// The curator's place. What a link can share is in the address. The rest, such as the scroll position and what is
// unfolded, belongs to one entry of the browser's history, and comes back with Back or a reload.
import { route } from './dom.js';

let id;
let restoring = false;
let addressTimer;

/** What is kept for the current entry of the history. */
export let place = {};

/** Reads and writes a value that lasts as long as the tab. */
export const recall = name => JSON.parse(sessionStorage.getItem(name));
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false; // the storage is full
  }
}

export const keep = values => remember(`place ${id}`, Object.assign(place, values));

/** Takes up the place of the entry that the browser has come to. */
export function enter() {
  clearTimeout(addressTimer);
  if (!history.state) history.replaceState(`${Date.now()} ${Math.random()}`, '');
  id = history.state;
  place = recall(`place ${id}`) ?? {};
  restoring = place.scroll > 0;
  remember(`address ${viewName()}`, location.hash);
}

export const viewName = () => location.hash.match(/^#\/([^?]*)/)?.[1] ?? '';

/** Changes the address of the current entry. Browsers refuse that many times a second, so it may lag a little. */
export function setAddress(view, parameters) {
  const own = id;
  keep({ parameters });
  remember(`address ${view}`, route(view, parameters));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.state === own && history.replaceState(own, '', route(view, parameters)), 100);
}

const main = document.getElementById('view');

// A view fills up in parts, so the old position is sought until it is reached or the curator moves.
new MutationObserver(() => {
  if (restoring) main.scrollTop = place.scroll;
}).observe(main, { childList: true, subtree: true });
for (const input of ['wheel', 'keydown', 'pointerdown']) addEventListener(input, () => { restoring = false; }, { capture: true, passive: true });
main.addEventListener('scroll', () => restoring || history.state !== id || keep({ scroll: main.scrollTop }), { passive: true });

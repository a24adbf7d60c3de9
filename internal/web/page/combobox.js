import { get, latest } from './api.js';
import { fill, h } from './dom.js';
import { idTag, nameOf } from './parts.js';

/**
 * Gives a text field a list of options. ask takes a signal, and promises a list of { content, pick }. With eager,
 * Enter takes the first. It returns { close, chosen }: chosen promises the selected option for the text as it is now,
 * or else the first.
 */
export function combobox(input, { ask, eager, signal }) {
  const list = h('ul.options', { id: `${input.id}-options`, role: 'listbox', 'aria-label': 'Options', hidden: true, onmousedown: e => e.preventDefault() });
  const fresh = latest(signal);
  let offered = [];
  let at = -1;
  let pending = Promise.resolve();
  const attributes = { role: 'combobox', 'aria-controls': list.id, 'aria-autocomplete': 'list', 'aria-expanded': false, autocomplete: 'off', autocapitalize: 'off', spellcheck: false };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  input.after(list);

  function show(next, index) {
    [offered, at] = [next, index];
    fill(list, offered.map((option, i) => h('li', {
      id: `${list.id}-${i}`, role: 'option', 'aria-selected': String(i === at), onclick: () => pending.then(() => take(offered.includes(option) && option)),
    }, option.content)));
    list.hidden = offered.length === 0;
    input.setAttribute('aria-expanded', !list.hidden);
    input.setAttribute('aria-activedescendant', list.children[at]?.id ?? '');
    list.children[at]?.scrollIntoView({ block: 'nearest' });
  }

  function close() {
    fresh();
    show([], -1);
  }

  function take(option) {
    close();
    option?.pick?.();
  }

  function offer() {
    at = -1; // what was selected was for another text
    const own = fresh();
    pending = ask(own).then(options => own.aborted || show(options, eager ? 0 : -1), () => {});
  }

  async function chosen() {
    for (let awaited; awaited !== pending;) await (awaited = pending);
    return offered[Math.max(at, 0)];
  }

  input.addEventListener('input', offer);
  input.addEventListener('blur', close);
  input.addEventListener('keydown', event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) return close();
    if (step && list.hidden) offer();
    else if (step) show(offered, at < 0 && step < 0 ? offered.length - 1 : (at + step + offered.length) % offered.length);
    else if (event.key === 'Enter' && (eager || at >= 0) || event.key === 'Tab' && !eager && at >= 0) chosen().then(take);
    else if (event.key === 'Escape' && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener('pointerdown', close);
  return { close, offer, chosen, take };
}

/** Lets a field find entities of some kinds, in one ontology or both, and hands the chosen hit to pick. */
export function finder(input, { kinds, sides = () => [undefined], pick, signal }) {
  const option = hit => ({
    content: [h('span', h('bdi', nameOf(hit)), hit.synonym ? h('span.muted', ` ${hit.synonym}`) : idTag(hit)), h('span.kind', hit.side ? `${hit.kind}, second ontology` : hit.kind)],
    pick: () => pick(hit),
  });
  const search = (side, own) => get('search', { q: input.value, kind: kinds?.join(), side }, own).then(hits => hits.map(hit => ({ ...hit, side })));
  async function ask(own) {
    const hits = (await Promise.all(sides().map(side => search(side, own)))).flat();
    return hits.length || !input.value.trim() ? hits.map(option) : [{ content: h('span.muted', 'Nothing has such a name.') }];
  }
  return combobox(input, { eager: true, ask, signal });
}

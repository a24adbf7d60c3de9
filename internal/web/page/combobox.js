import { get, latest } from './api.js';
import { fill, h } from './dom.js';

/**
 * Gives a text field a list of options, and returns the function that closes it. ask returns the path and parameters
 * of a request, and options turns its answer into a list of { content, pick }. With eager, Enter takes the first.
 */
export function combobox(input, { ask, options, eager, signal }) {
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
      id: `${list.id}-${i}`, role: 'option', 'aria-selected': String(i === at), onclick: () => take(i),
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

  function take(index) {
    const option = offered[index];
    close();
    option?.pick?.();
  }

  function offer() {
    pending = get(...ask(), fresh()).then(answer => show(options(answer), eager ? 0 : -1), () => {});
  }

  input.addEventListener('input', offer);
  input.addEventListener('blur', close);
  input.addEventListener('keydown', event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && list.hidden) offer();
    else if (step) show(offered, at < 0 && step < 0 ? offered.length - 1 : (at + step + offered.length) % offered.length);
    else if (event.key === 'Enter' && (eager || at >= 0)) pending.then(() => take(at));
    else if (event.key === 'Tab' && !eager && !event.shiftKey && !list.hidden) take(Math.max(at, 0));
    else if (event.key === 'Escape' && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  return close;
}

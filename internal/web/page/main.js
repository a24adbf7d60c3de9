// The frame: navigation, search, progress and the keys that work everywhere.
import { addView, unmatchedView } from './add.js';
import { takeToken } from './api.js';
import { finder } from './combobox.js';
import { fill, h, number, route, say, sentence } from './dom.js';
import { entityView } from './entity.js';
import { exportView } from './export.js';
import { mapView } from './map.js';
import { clashesView, overview } from './overview.js';
import { nothing } from './parts.js';
import { enter, place, recall, viewName } from './place.js';
import { queryView } from './query.js';
import { queueView } from './queue.js';
import { requestView } from './request.js';
import { poll, queueStatus, status, trouble, watch } from './status.js';

const byID = id => document.getElementById(id);
const [main, nav, search, help, shortcuts] = ['view', 'nav', 'search', 'help', 'shortcuts'].map(byID);

// A view takes its name, parameters and a signal that ends with it, and returns { title, content, keys, focus }.
// Each queue of the server is a view too.
const views = new Map([
  ['', overview], ['clashes', clashesView], ['add', addView], ['request', requestView],
  ['unmatched', unmatchedView], ['query', queryView], ['map', mapView], ['export', exportView],
  ...['class', 'individual', 'property', 'entity'].map(kind => [kind, entityView]),
]);
const notFound = () => ({ title: 'Not found', content: [h('h1', 'Not found'), nothing('There is no such view.')] });
let current;
let leaving;
let tabs = [];

function show() {
  takeToken();
  if (!status) return;
  leaving?.abort();
  leaving = new AbortController();
  enter();
  const name = viewName();
  const parameters = { ...place.parameters ?? Object.fromEntries(new URLSearchParams(location.hash.split('?').slice(1).join('?'))) };
  current = (views.get(name) ?? (queueStatus(name) ? queueView : notFound))(name, parameters, leaving.signal);
  current.name = name;
  document.title = `${current.title} · ${status.title}`;
  fill(main, current.content).scrollTo(0, 0);
  (current.focus ?? main).focus({ preventScroll: true });
  showTabs();
}

function showTabs() {
  const names = ['', ...status.queues.map(q => q.queue), 'query', 'map', 'export'];
  if (names.length !== tabs.length) {
    // A tab leads back to where the curator left its view.
    const resume = event => { event.currentTarget.href = recall(`address ${event.currentTarget.dataset.view}`) || event.currentTarget.href; };
    tabs = names.map((name, i) => h('a', { href: route(name), 'data-view': name, 'aria-keyshortcuts': i < 9 && i + 1, onclick: resume },
      sentence(name.replace('-', ' ') || 'overview').slice(0, -1), queueStatus(name) && h('span.count')));
    fill(nav, tabs);
  }
  for (const tab of tabs) {
    const queue = queueStatus(tab.dataset.view);
    tab.setAttribute('aria-current', tab.dataset.view === current.name ? 'page' : 'false');
    if (queue) tab.lastChild.textContent = queue.round ? number(queue.open) : '…';
  }
}

function showStatus() {
  const fault = trouble ? `${sentence(trouble)} Every decision that was confirmed is saved.` : status.fault && `The decisions file cannot be read: ${status.fault}`;
  if (byID('fault').textContent !== (fault ?? '')) fill(byID('fault'), fault).hidden = !fault;
  if (!status) return;
  byID('title').textContent = status.title;
  fill(byID('work'), !trouble && status.work.slice(0, 2).map(w => h('label', sentence(`${w.task}: ${w.stage}`).replace(/\.$/, ''),
    h('progress', w.total ? { value: w.done, max: w.total } : {}))));
  if (current) return showTabs();
  say(`Decisions are saved in ${status.decisions.split(/[/\\]/).pop()}.`);
  show();
}

function onKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || help.open || !current) return;
  // A menu or a slider needs the arrow keys, but no letters.
  if (event.target.matches('input[type=text], textarea') || event.target.matches('select, input[type=range]') && !/^\S$/.test(event.key)) {
    if (event.key === 'Escape') (current.focus && current.focus !== event.target ? current.focus : main).focus();
    return;
  }
  if (event.key.length === 1 && !shortcuts.checked || ['Enter', ' '].includes(event.key) && event.target.matches('a, button, summary, input')) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const tab = /^[1-9]$/.test(key) && tabs[key - 1];
  const action = current.keys?.[key] ?? { '/': () => search.focus(), '?': () => help.showModal(), e: () => tabs.at(-1).click() }[key] ?? (tab && (() => tab.click()));
  if (action) {
    event.preventDefault();
    action(event);
  }
}

finder(search, {
  sides: () => (status.second ? [undefined, 'second'] : [undefined]),
  pick(hit) {
    search.value = '';
    main.focus();
    location.hash = route(hit.kind, { iri: hit.iri, side: hit.side });
  },
});

shortcuts.checked = localStorage.getItem('shortcuts') !== 'false';
shortcuts.addEventListener('change', () => localStorage.setItem('shortcuts', shortcuts.checked));
byID('help-button').addEventListener('click', () => help.showModal());
byID('help-close').addEventListener('click', () => help.close());
byID('skip').addEventListener('click', () => (current?.focus ?? main).focus());
addEventListener('keydown', onKey);
addEventListener('hashchange', show);
takeToken();
watch(showStatus);
poll();

// The frame: navigation, search, progress and the keys that work everywhere.
import { takeToken } from './api.js';
import { combobox } from './combobox.js';
import { fill, h, number, route, say, sentence } from './dom.js';
import { entityView } from './entity.js';
import { exportView } from './export.js';
import { mapView } from './map.js';
import { overview } from './overview.js';
import { nameOf, nothing, queues } from './parts.js';
import { queryView } from './query.js';
import { queueView } from './queue.js';
import { poll, queueStatus, status, trouble, watch } from './status.js';

const byID = id => document.getElementById(id);
const [main, nav, search, help, shortcuts] = ['view', 'nav', 'search', 'help', 'shortcuts'].map(byID);

// A view takes its name, parameters and a signal that ends with it, and returns { title, content, keys, focus }.
const views = new Map([
  ['', overview], ...Object.keys(queues).map(name => [name, queueView]),
  ['class', entityView], ['individual', entityView], ['query', queryView], ['map', mapView], ['export', exportView],
]);
let current;
let leaving;
let tabs = [];

function show() {
  takeToken();
  if (!status) return;
  const [, name = '', query] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  const known = views.has(name) && (!queues[name] || queueStatus(name));
  leaving?.abort();
  leaving = new AbortController();
  current = known
    ? views.get(name)(name, Object.fromEntries(new URLSearchParams(query)), leaving.signal)
    : { title: 'Not found', content: [h('h1', 'Not found'), nothing('There is no such view.')] };
  current.name = name;
  document.title = `${current.title} · ${status.title}`;
  fill(main, current.content).scrollTo(0, 0);
  (current.focus ?? main).focus({ preventScroll: true });
  showTabs();
}

function showTabs() {
  const wanted = [['', 'Overview'], ...status.queues.map(q => [q.queue, queues[q.queue].name]), ['query', 'Query'], ['map', 'Map'], ['export', 'Export']];
  if (wanted.length !== tabs.length) {
    tabs = wanted.map(([name, text], i) => h('a', { href: route(name), 'data-view': name, 'aria-keyshortcuts': i + 1 }, text, queues[name] && h('span.count')));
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
  if (event.target.matches('input:not([type=checkbox]), select')) {
    if (event.key === 'Escape') (current.focus && current.focus !== event.target ? current.focus : main).focus();
    return;
  }
  if (event.key.length === 1 && !shortcuts.checked || ['Enter', ' '].includes(event.key) && event.target.matches('a, button, summary, input')) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const tab = /^[1-9]$/.test(key) && tabs[key - 1];
  const action = current.keys?.[key] ?? { '/': () => search.focus(), '?': () => help.showModal() }[key] ?? (tab && (() => tab.click()));
  if (action) {
    event.preventDefault();
    action(event);
  }
}

const hitOption = hit => ({
  content: [h('span', h('bdi', nameOf(hit)), hit.synonym && h('span.muted', ` ${hit.synonym}`)), h('span.kind', hit.kind)],
  pick() {
    search.value = '';
    main.focus();
    location.hash = route(hit.kind, { iri: hit.iri });
  },
});
combobox(search, {
  eager: true,
  ask: () => ['search', { q: search.value }],
  options: hits => (hits.length || !search.value.trim() ? hits.map(hitOption) : [{ content: h('span.muted', 'Nothing has such a name.') }]),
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

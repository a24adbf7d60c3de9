// A review queue. Decided rows keep their place until the list is loaded again, so nothing moves under the cursor.
import { faultNote, get, latest, post } from './api.js';
import { decide, idOf, outcomes, undo } from './decide.js';
import { count, fill, h, number, route, say, sentence } from './dom.js';
import { dossier } from './dossier.js';
import { filterBar } from './filters.js';
import { claim, confidenceTag, conflict, nothing, queues, verdictTag } from './parts.js';
import { poll, queueStatus, status, watch, watchPart } from './status.js';

const pageSize = 100;
const maxGroup = 10_000;
const places = new Map(); // by queue, the row that the cursor was last on

export function queueView(name, filter, signal) {
  const words = queues[name];
  const [freshList, freshEvidence] = [latest(signal), latest(signal)];
  const group = new Map(); // by id
  let rows = []; // proposals, each with its id, its element and a passing state
  let at = -1;
  let unloaded = 0;
  let listSignal;
  let extending = false;
  let busy = false; // the curator has gone on since asking for a round
  let outdated = false; // a round has ended that the list does not show

  const list = h(words.subject === 'individual' ? 'ul.rows' : 'ul.rows.terms', { role: 'listbox', tabindex: 0, 'aria-label': words.title, 'aria-multiselectable': 'true', onscroll: extendIfNear });
  const notes = h('div.list-notes');
  const end = h('p.end', { hidden: true }, 'That was the last one. Learn again for the next round, or ', h('a', { href: route('export') }, 'export'), ' what you have accepted.');
  const alert = h('div', { role: 'alert' });
  const head = h('div.verdict');
  const evidence = h('div');
  const actions = h('div.actions');
  const grouping = h('span');
  const learnButton = h('button.quiet', { onclick: learn });
  const bar = filterBar(name, filter, load, () => list.focus());
  const ask = (range, own) => get(`queues/${name}`, { ...filter, ...range }, own);

  async function load() {
    history.replaceState(null, '', route(name, filter));
    group.clear();
    busy = outdated = false;
    showStatus();
    listSignal = freshList();
    list.setAttribute('aria-busy', 'true');
    fill(notes, h('p.waiting', queueStatus(name).round ? 'Loading…' : 'Learning from the ontology…'));
    const part = await ask({ limit: pageSize }, listSignal).catch(error => error);
    if (part.name === 'AbortError') return;
    rows = [];
    fill(list).removeAttribute('aria-busy');
    if (part instanceof Error) {
      fill(notes, faultNote(part));
    } else {
      add(part, 0);
      bar.offer(part.classes);
      fill(notes, part.total === 0 && emptyNote(), part.notices.map(text => h('p.note', sentence(text))));
    }
    moveTo(Math.max(0, rows.findIndex(row => row.id === places.get(name))));
    busy = false;
  }

  function emptyNote() {
    if (filter.class || filter.text || filter.min) return h('p.empty', 'No row fits the filter.');
    return h('p.empty', filter.verdict ? `Nothing is ${filter.verdict}.` : 'Nothing to review here.');
  }

  function add(part, offset) {
    const known = new Set(rows.map(row => row.id));
    unloaded = part.total - offset - part.rows.length;
    for (const row of part.rows.filter(p => !known.has(idOf(p)))) {
      const index = rows.push(row) - 1;
      row.id = idOf(row);
      row.element = h('li', { id: `row-${index}`, role: 'option', onclick: event => click(event, index) });
      list.append(draw(row));
    }
  }

  async function extendIfNear() {
    const near = at > rows.length - 20 || list.scrollHeight - list.scrollTop < 2 * list.clientHeight;
    if (!near || unloaded <= 0 || extending || outdated) return;
    extending = true;
    // Rows that were decided here have left the server's list. Counting too few only fetches some twice.
    const offset = rows.filter(row => !row.touched).length;
    await ask({ offset, limit: Math.min(maxGroup, rows.length - offset + pageSize) }, listSignal).then(part => add(part, offset), () => {});
    extending = false;
  }

  function draw(row) {
    const passing = row.state && h(['saving', 'skipped'].includes(row.state) ? 'span.tag' : 'span.tag.warning', row.state);
    row.element.setAttribute('aria-selected', group.has(row.id));
    row.element.dataset.verdict = row.verdict;
    return fill(row.element, h('span.tick', { 'aria-hidden': 'true' }), claim(row), passing || verdictTag(row), confidenceTag(row.confidence));
  }

  function click(event, index) {
    if (event.shiftKey) rows.slice(Math.min(at, index), Math.max(at, index) + 1).forEach(row => mark(row, true));
    else if (event.target.matches('.tick') || event.ctrlKey || event.metaKey) mark(rows[index]);
    moveTo(index);
  }

  function mark(row, on = !group.has(row.id)) {
    if (on) group.set(row.id, row);
    else group.delete(row.id);
    draw(row);
  }

  function moveTo(index) {
    list.querySelector('.current')?.classList.remove('current');
    at = Math.min(Math.max(index, 0), rows.length - 1);
    busy = true;
    const row = rows[at];
    list.setAttribute('aria-activedescendant', row?.element.id ?? '');
    row?.element.classList.add('current');
    row?.element.scrollIntoView({ block: 'nearest' });
    if (row) places.set(name, row.id);
    fill(evidence, row && dossier(row, freshEvidence())).parentElement?.scrollTo(0, 0);
    drawPane();
    extendIfNear();
  }

  function drawPane() {
    const row = rows[at];
    fill(head, row && [
      h('h2', claim(row, true)), h('p.line', confidenceTag(row.confidence), verdictTag(row), row.decided && h('span.muted', new Date(row.decided).toLocaleString())),
      row.conflict && row.verdict !== 'open' && h('div.callout', h('strong', 'This decision no longer counts'), conflict(row.conflict)),
    ]);
    const button = (text, key, shape = 'button') => h(shape, {
      'aria-keyshortcuts': key,
      onclick(event) {
        list.focus();
        keys[key](event);
      },
    }, text, ' ', h('kbd', { 'aria-hidden': 'true' }, key.toUpperCase()));
    end.hidden = !!filter.verdict || unloaded > 0 || rows.length === 0 || rows.some(other => other.verdict === 'open' && other.state !== 'skipped');
    const size = group.size ? ` ${number(group.size)}` : '';
    fill(actions, row && [
      button(`Accept${size}`, 'a', 'button.primary'), button(`Reject${size}`, 'r'),
      name === 'suspects' && row.instead && button('Only remove', 'd'),
      row.verdict === 'open' ? button('Skip', 's') : button('Open again', 'o'),
    ], button('Undo', 'u', 'button.quiet'));
    fill(grouping, row && button(group.size ? 'No group' : 'Group all', '*', 'button.quiet'));
  }

  /** Gives the group, or else the current row, a verdict. A key that is held down decides once. */
  const judge = (verdict, removeOnly) => event => {
    if (event.repeat || list.hasAttribute('aria-busy')) return;
    const chosen = group.size ? [...group.values()] : rows.slice(at, at + 1).filter(row => verdict !== 'open' || row.verdict !== 'open');
    if (chosen.length === 0) return;
    const ids = new Set(chosen.map(idOf));
    group.clear();
    for (const row of rows.filter(row => ids.has(row.id))) draw(Object.assign(row, { state: 'saving', touched: true }));
    fill(alert);
    decide(chosen, verdict, removeOnly);
    if (verdict === 'open') drawPane();
    else advance();
  };

  function advance() {
    const waiting = row => !row.state && (filter.verdict ? !row.touched : row.verdict === 'open');
    const next = rows.findIndex((row, i) => i > at && waiting(row));
    moveTo(next >= 0 ? next : at);
  }

  function skip() {
    if (rows[at]?.verdict === 'open' && !rows[at].state) draw(Object.assign(rows[at], { state: 'skipped' }));
    advance();
  }

  function onOutcome({ detail: { asked, saved, refused, error, undone } }) {
    const byID = new Map(rows.map(row => [row.id, row]));
    const update = (p, change) => byID.has(idOf(p)) && draw(Object.assign(byID.get(idOf(p)), change));
    for (const p of asked) update(p, { state: error ? 'not saved' : 'refused' });
    for (const p of saved) update(p, { conflict: null, instead: null, merged: false, ...p, decided: p.verdict !== 'open' && p.decided, state: '', touched: true });
    if (error) fill(alert, h('div.callout', h('strong', 'Not saved'), h('p', sentence(error.message))));
    if (refused.length) {
      fill(alert, refused.slice(0, 3).map(p => h('div.callout', h('strong', 'Refused: ', claim(p)), conflict(p.conflict),
        p.instead && nothing('“Only remove” takes the old type out and adds none.'))),
        refused.length > 3 && nothing(`${count(refused.length - 3, 'more was', 'more were')} refused.`));
    }
    const back = undone && saved.length ? rows.findIndex(row => row.id === idOf(saved[0])) : -1;
    if (back >= 0) moveTo(back);
    else if (saved.some(p => p.queue === name && !byID.has(idOf(p))) && !refused.length) load();
    else drawPane();
  }

  async function groupAll() {
    if (group.size) return dropGroup();
    const part = await ask({ limit: maxGroup }, listSignal).catch(error => error);
    if (part instanceof Error) return say(sentence(part.message), true);
    const loaded = new Map(rows.map(row => [row.id, row]));
    for (const p of part.rows) {
      const row = loaded.get(idOf(p)) ?? p;
      if (row.state !== 'skipped' && row.state !== 'saving') group.set(idOf(p), row);
    }
    rows.forEach(draw);
    drawPane();
    say(`The next decision is for ${count(group.size, 'row')}.`);
  }

  function dropGroup() {
    group.clear();
    rows.forEach(draw);
    fill(alert);
    drawPane();
  }

  function learn() {
    if (outdated) return load();
    busy = false;
    post('learn').then(poll, error => say(sentence(error.message), true));
  }

  function onRound() {
    if (!busy) return load();
    outdated = true;
    showStatus();
    say('A new round is ready. L shows it.');
  }

  function showStatus() {
    const { learning } = queueStatus(name);
    const text = outdated ? 'Show the new round' : learning ? 'Learning…' : status.unlearned ? `Learn from ${count(status.unlearned, 'new decision')}` : 'Learn again';
    if (learnButton.firstChild?.data !== text) fill(learnButton, text, ' ', h('kbd', { 'aria-hidden': 'true' }, 'L')).disabled = learning && !outdated;
    learnButton.className = outdated ? 'primary' : 'quiet';
    bar.update();
  }

  const step = by => event => {
    if (event.shiftKey && rows.length) [rows[at], rows[at + by] ?? rows[at]].forEach(row => mark(row, true));
    moveTo(at + by);
  };
  const keys = {
    j: step(1), k: step(-1), ArrowDown: step(1), ArrowUp: step(-1),
    PageDown: () => moveTo(at + 10), PageUp: () => moveTo(at - 10), Home: () => moveTo(0), End: () => moveTo(rows.length),
    a: judge('accepted'), r: judge('rejected'), o: judge('open'), ...(name === 'suspects' && { d: judge('accepted', true) }),
    s: skip, u: event => event.repeat || undo(), l: learn, f: () => bar.text.focus(), '*': groupAll, Escape: dropGroup,
    x() {
      if (rows[at]) mark(rows[at]);
      moveTo(at + 1);
    },
    c() {
      filter.class = filter.class || name === 'matches' ? '' : rows[at]?.object.iri;
      load();
    },
    Enter: () => head.querySelector('a')?.click(),
  };

  outcomes.addEventListener('outcome', onOutcome, { signal });
  watch(showStatus, signal);
  // The first round ends the wait of load itself.
  watchPart(() => Math.max(1, queueStatus(name).round), onRound, signal);
  load();
  const content = h('div.queue', h('div.spread', h('h1', words.title), h('div.line', grouping, learnButton)), bar.element,
    h('div.panes', h('div.card.list', list, end, notes), h('section.card.pane', { 'aria-label': 'Evidence' }, h('div.scroll', alert, head, evidence), actions)));
  return { title: words.title, content, keys, focus: list };
}

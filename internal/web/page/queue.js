// A review queue. It shows one page of the server's list. The list is pinned to a round and to a moment in the history
// of decisions, so decided rows keep their place and nothing moves under the cursor, while each row shows its verdict
// of now.
import { faultNote, get, latest, post } from './api.js';
import { decide, undo } from './decide.js';
import { count, fill, h, number, route, say, sentence } from './dom.js';
import { dossier } from './dossier.js';
import { filterBar } from './filters.js';
import { claim, confidenceTag, conflict, idOf, keyOf, verdictTag } from './parts.js';
import { keep, place, setAddress } from './place.js';
import { poll, queueStatus, rowsVersion, watch, watchPart } from './status.js';
import { once, predicateMenu, refusals } from './verdict.js';

const pageSize = 100;
const maxGroup = 10_000;

export function queueView(name, { subject, property, object, ...filter }, signal) {
  const queue = queueStatus(name);
  const [freshList, freshEvidence] = [latest(signal), latest(signal)];
  const group = new Map(); // rows as they were when they were marked, by id
  const passing = new Map(); // what befell rows in this list, such as "skipped", by id
  let page = { rows: [], total: 0, offset: 0, ...place.pin };
  let at = 0; // in the whole list
  let predicate; // chosen for the current row
  let evidenceID;
  let steps = Promise.resolve();
  let deciding = false;
  let busy = false; // the curator has gone on since asking for a round

  const list = h(queue.terms[0]?.kinds.join() === 'individual' ? 'ul.rows' : 'ul.rows.terms', { role: 'listbox', tabindex: 0, 'aria-label': queue.title, 'aria-multiselectable': 'true' });
  const [notes, pager, alert, head, evidence, actions, grouping] = ['div.list-notes', 'div.pager', 'div', 'div.verdict', 'div', 'div.actions', 'span'].map(shape => h(shape));
  alert.role = 'alert';
  const learnButton = h('button.quiet', { onclick: () => keys.l() });
  const bar = filterBar(queue, filter, () => reload(), () => list.focus(), signal);
  const ask = (more, own = signal) => get(`queues/${name}`, { ...filter, branchName: '', ...more }, own);
  const pin = () => ({ round: page.round, since: page.since });
  const current = () => page.rows[at - page.offset];
  const listed = row => (filter.verdict === 'stale' ? row.conflict : row.verdict === (filter.verdict && filter.verdict !== 'left' ? filter.verdict : 'open'));
  const outdated = () => page.round > 0 && queueStatus(name).round !== page.round;

  /** Keys act one after another, also where one of them has to wait for the server. */
  function inOrder(step) {
    steps = steps.then(step).catch(error => error.name === 'AbortError' || fill(notes, faultNote(error)));
  }

  /** Shows the page with a row, or else with the row that would follow it. Without a pin the list is that of now. */
  async function load(key, pinned = {}, own = signal) {
    list.setAttribute('aria-busy', 'true');
    try {
      const { queue: _, ...terms } = key ?? {};
      let found = await ask({ ...pinned, ...terms, limit: pageSize }, own);
      const [index, offset] = [found.at, found.at - found.at % pageSize];
      if (offset > 0) found = await ask({ round: found.round, since: found.since, offset, limit: pageSize }, own);
      [page, at] = [{ ...found, offset }, index];
    } finally {
      if (!own.aborted) list.removeAttribute('aria-busy');
    }
    keep({ pin: pin() });
    draw();
  }

  /** Lists the rows of now under the filter of now. An earlier load that is still under way is dropped. */
  function reload(key) {
    const own = freshList();
    inOrder(async () => {
      group.clear();
      passing.clear();
      fill(alert);
      await load(key, {}, own);
      busy = false;
    });
  }

  async function turnTo(offset) {
    page = { ...await ask({ ...pin(), offset, limit: pageSize }), offset };
  }

  async function moveTo(index) {
    index = Math.max(0, Math.min(index, page.total - 1));
    if (index < page.offset || index >= page.offset + pageSize) await turnTo(index - index % pageSize);
    if (index !== at) fill(alert);
    [at, busy] = [index, true];
    draw();
  }

  async function refresh() {
    if (page.total === 0) return load();
    const before = page.round;
    await turnTo(page.offset);
    if (page.round !== before) return load(keyOfAddress(), pin()); // the server no longer has that round
    draw();
  }

  const keyOfAddress = () => subject && { subject, property, object };

  function draw() {
    const row = current();
    if (row) ({ subject, property, object } = keyOf(row));
    setAddress(name, { ...filter, ...(row && keyOfAddress()) });
    bar.update(page);
    fill(list, page.rows.map((other, i) => item(other, page.offset + i)));
    list.setAttribute('aria-activedescendant', row ? `row-${at}` : '');
    list.querySelector('.current')?.scrollIntoView({ block: 'nearest' });
    if (row && evidenceID !== `${idOf(row)} ${page.round}`) {
      [evidenceID, predicate] = [`${idOf(row)} ${page.round}`, undefined];
      fill(evidence, dossier(row, freshEvidence())).parentElement.scrollTo(0, 0);
    }
    drawPane(row);
    drawFoot();
    drawLearning();
  }

  function item(row, index) {
    const state = passing.get(idOf(row));
    const attributes = { id: `row-${index}`, role: 'option', 'aria-selected': String(group.has(idOf(row))), 'data-verdict': row.verdict, 'data-rival': row.rival };
    return h(index === at ? 'li.current' : 'li', { ...attributes, onclick: event => inOrder(() => click(event, index)) },
      h('span.tick', { 'aria-hidden': 'true' }), claim(row), row.rival === 'first' && h('span.tag', 'first choice'),
      state && row.verdict === 'open' ? h(['saving', 'skipped'].includes(state) ? 'span.tag' : 'span.tag.warning', state) : verdictTag(row), confidenceTag(row));
  }

  const button = (text, key, shape = 'button') => once(shape, { 'aria-keyshortcuts': key }, event => {
    list.focus();
    keys[key](event);
  }, text, ' ', h('kbd', { 'aria-hidden': 'true' }, key.toUpperCase()));

  function drawPane(row) {
    const shown = row && { ...row, predicate: predicate ?? row.predicate };
    fill(head, row && [
      h('h2', claim(shown, true)), h('p.line', confidenceTag(row), verdictTag(row), row.verdict !== 'open' && row.decided && h('span.muted', new Date(row.decided).toLocaleString())),
      row.rival === 'runner-up' && h('p.note', 'A more confident row above has one of these terms.'),
      row.left && h('p.note', sentence(`left out: ${row.left}`)),
      row.conflict && row.verdict !== 'open' && h('div.callout', h('strong', 'This decision no longer counts'), conflict(row.conflict)),
    ]);
    const size = group.size ? ` ${number(group.size)}` : '';
    fill(actions, row && [
      queue.predicates && !group.size && predicateMenu(queue, shown.predicate, choosePredicate),
      button(`Accept${size}`, 'a', 'button.primary'), button(`Reject${size}`, 'r'), row.instead && button('Only remove', 'd'),
      row.verdict === 'open' ? button('Skip', 's') : button('Open again', 'o'),
    ]);
    fill(grouping, row && button(group.size ? 'Select none' : 'Select all', '*', 'button.quiet'));
  }

  function drawFoot() {
    const last = page.offset + page.rows.length;
    const turn = (text, index, disabled) => h('button.quiet', { disabled, onclick: () => (list.focus(), inOrder(() => moveTo(index))) }, text);
    fill(pager, page.total > pageSize && [
      turn('First', 0, page.offset === 0), turn('Previous', page.offset - pageSize, page.offset === 0),
      h('span', `${number(page.offset + 1)} to ${number(last)} of ${number(page.total)}`),
      turn('Next', last, last >= page.total), turn('Last', page.total - 1, last >= page.total),
    ]);
    const filtered = filter.class || filter.text || filter.min || filter.branch;
    const leftOut = !filter.verdict && page.counts.left;
    fill(notes,
      page.total === 0 && h('p.empty', filtered ? 'No row fits the filter.' : filter.verdict ? `Nothing is ${filter.verdict}.` : 'Nothing to review here.'),
      page.total > 0 && !filter.verdict && page.counts.open === 0 &&
        h('p.end', 'That was the last one. Learn again for the next round, or ', h('a', { href: route('export') }, 'export'), ' what you have accepted.'),
      leftOut > 0 && h('p.note', `${count(leftOut, 'row')} left the list when it learned from your decisions. `,
        h('a', { href: route(name, { ...filter, verdict: 'left' }) }, 'See which, and why')),
      page.notices.map(text => h('p.note', sentence(text))));
  }

  function drawLearning() {
    const { learning, unlearned } = queueStatus(name);
    const text = outdated() ? 'Show the new round' : learning ? 'Learning…' : unlearned ? `Learn from ${count(unlearned, 'new decision')}` : 'Learn again';
    if (learnButton.firstChild?.data !== text) fill(learnButton, text, ' ', h('kbd', { 'aria-hidden': 'true' }, 'L'));
    learnButton.className = outdated() ? 'primary' : 'quiet';
  }

  function choosePredicate(iri) {
    predicate = iri;
    draw();
    list.focus();
  }

  function mark(row, on = !group.has(idOf(row))) {
    if (on) group.set(idOf(row), row);
    else group.delete(idOf(row));
  }

  function click(event, index) {
    const [from, to] = [Math.min(at, index), Math.max(at, index)].map(i => Math.max(0, i - page.offset));
    if (event.shiftKey) page.rows.slice(from, to + 1).forEach(row => mark(row, true));
    else if (event.target.matches('.tick') || event.ctrlKey || event.metaKey) mark(page.rows[index - page.offset]);
    return moveTo(index);
  }

  /** Gives the group, or else the current row, a verdict. While one is being saved, another would hit an unseen row. */
  const judge = (verdict, options) => event => {
    if (event.repeat || deciding || list.hasAttribute('aria-busy')) return;
    deciding = true;
    inOrder(() => {
      const chosen = group.size ? [...group.values()] : [current()].filter(row => row && (verdict !== 'open' || row.verdict !== 'open'));
      return send(chosen, verdict, { ...options, ...(!group.size && { predicate }) }).finally(() => { deciding = false; });
    });
  };

  async function send(rows, verdict, options) {
    if (rows.length === 0) return;
    group.clear();
    for (const row of rows) passing.set(idOf(row), 'saving');
    draw();
    const outcome = await decide(rows, verdict, options);
    for (const row of rows) passing.delete(idOf(row));
    for (const row of outcome.error ? rows : outcome.refused) passing.set(idOf(row), outcome.error ? outcome.error.unanswered ? 'not confirmed' : 'not saved' : 'refused');
    await showOutcome(outcome, (again, more) => inOrder(() => send(again, verdict, { ...options, ...more })));
    if (verdict !== 'open' && !outcome.error && outcome.refused.length === 0) await advance();
  }

  /** Leaves the cursor on the first refused row, with the reason. */
  async function showOutcome(outcome, again) {
    const refused = outcome.refused.find(row => row.queue === name);
    if (outcome.error) draw();
    else if (refused && idOf(refused) !== (current() && idOf(current()))) await load(keyOf(refused), pin());
    else await refresh();
    fill(alert, refusals(outcome, again)).parentElement.scrollTo(0, 0);
  }

  /** Goes to the next row that has yet to be looked at. */
  async function advance() {
    const waiting = row => listed(row) && !passing.has(idOf(row));
    const next = page.rows.findIndex((row, i) => page.offset + i > at && waiting(row));
    if (next >= 0) return moveTo(page.offset + next);
    if (page.offset + pageSize < page.total && page.counts[filter.verdict || 'open'] > 0) return moveTo(page.offset + pageSize);
    busy = true;
  }

  async function undoLast() {
    const outcome = await undo();
    const back = outcome.saved.find(row => row.queue === name);
    if (!back) return showOutcome(outcome);
    await load(keyOf(back), pin());
    if (listed(back) && idOf(back) !== (current() && idOf(current()))) await load(keyOf(back), { round: page.round });
    fill(alert, refusals(outcome));
  }

  async function groupAll() {
    if (group.size) return dropGroup();
    const part = await ask({ round: page.round, limit: maxGroup });
    for (const row of part.rows) mark(row, passing.get(idOf(row)) !== 'skipped');
    draw();
    say(`The next decision is for ${count(group.size, 'row')}${part.total > maxGroup ? `, the first of ${number(part.total)}` : ''}.`);
  }

  function dropGroup() {
    group.clear();
    fill(alert);
    draw();
  }

  function onRound() {
    if (!outdated()) return;
    if (!busy) return reload(keyOfAddress());
    say('A new round is ready. L shows it.');
  }

  const step = by => async event => {
    if (event.shiftKey && current()) mark(current(), true);
    await moveTo(at + by);
    if (event.shiftKey && current()) draw(mark(current(), true));
  };
  const ordered = {
    j: step(1), k: step(-1), ArrowDown: step(1), ArrowUp: step(-1),
    PageDown: () => moveTo(at + 10), PageUp: () => moveTo(at - 10), Home: () => moveTo(0), End: () => moveTo(page.total),
    u: event => event.repeat || undoLast(), '*': groupAll, Escape: dropGroup, Enter: () => head.querySelector('a')?.click(),
    s() {
      if (current()?.verdict === 'open') draw(passing.set(idOf(current()), 'skipped'));
      return advance();
    },
    x() {
      if (current()) mark(current());
      return moveTo(at + 1);
    },
    c() {
      filter.class = filter.class || queue.predicates ? '' : (current()?.property ?? current()?.object)?.iri;
      reload(keyOfAddress());
    },
    p() {
      if (queue.predicates && current()) choosePredicate(queue.predicates[(queue.predicates.indexOf(predicate ?? current().predicate) + 1) % queue.predicates.length]);
    },
    l() {
      if (outdated()) return reload(keyOfAddress());
      busy = false;
      return post(`learn?queue=${name}`).then(poll, error => say(sentence(error.message), true));
    },
  };
  const keys = {
    ...Object.fromEntries(Object.entries(ordered).map(([key, act]) => [key, event => inOrder(() => act(event))])),
    a: judge('accepted'), r: judge('rejected'), o: judge('open'), ...(queue.removes && { d: judge('accepted', { removeOnly: true }) }),
    f: () => bar.text.focus(), b: () => bar.branch.focus(),
  };

  watch(drawLearning, signal);
  watchPart(() => queueStatus(name).round, () => inOrder(onRound), signal);
  watchPart(rowsVersion, () => deciding || inOrder(refresh), signal);
  fill(notes, h('p.waiting', queue.round ? 'Loading…' : 'Learning from the ontology…'));
  drawLearning();
  inOrder(() => load(keyOfAddress(), pin()));
  const tools = h('div.line', queue.predicates && h('a', { href: route('unmatched') }, 'Unmatched terms'),
    queue.terms.length > 0 && h('a', { href: route('add', { queue: name }) }, 'Add your own'),
    name === 'parents' && h('a', { href: route('request') }, 'Place a new term'), grouping, button('Undo', 'u', 'button.quiet'), learnButton);
  const content = h('div.queue', h('div.spread', h('h1', queue.title), tools), bar.element,
    h('div.panes', h('div.card.list', list, pager, notes), h('section.card.pane', { 'aria-label': 'Evidence' }, h('div.scroll', alert, head, evidence), actions)));
  return { title: queue.title, content, keys, focus: list };
}

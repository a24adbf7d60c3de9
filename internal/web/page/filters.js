// The bar that chooses the rows of a queue.
import { finder } from './combobox.js';
import { confidence, fill, h, number } from './dom.js';
import { nameOf, shortID } from './parts.js';
import { status } from './status.js';

const lists = { open: 'Open', accepted: 'Accepted', rejected: 'Rejected', stale: 'Stale', left: 'Left out' };
const orders = { '': 'Usual order', most: 'Most confident first', least: 'Least confident first', name: 'By name' };

/** Edits the filter in place, and calls changed after each edit. done hands the keys back to the list. */
export function filterBar(queue, filter, changed, done, signal) {
  const set = (name, value) => {
    filter[name] = value;
    changed();
  };
  const verdicts = Object.entries(lists).map(([verdict, name]) => h('button', {
    value: verdict,
    onclick() {
      set('verdict', verdict === 'open' ? '' : verdict);
      done();
    },
  }, name, h('span.count')));
  function menu(name, label) {
    let byPointer = false; // the arrow keys go on through the options
    const select = h('select', {
      'aria-label': label, onpointerdown: () => { byPointer = true; }, onkeydown: () => { byPointer = false; },
      onchange() {
        set(name, select.value);
        if (byPointer) done();
      },
    });
    return select;
  }
  const [classes, order] = [menu('class', queue.terms.length === 3 ? 'Property' : 'Class'), menu('order', 'Order')];
  fill(order, Object.entries(orders).map(([value, text]) => h('option', { value }, text))).value = filter.order ?? '';
  const floor = Math.floor(status.minConfidence * 100);
  const least = h('input', {
    type: 'range', min: floor, max: 99, value: Math.max(floor, Math.round(100 * (filter.min ?? 0))), 'aria-label': 'Least confidence in percent',
    oninput: () => set('min', least.valueAsNumber > floor ? (least.value - 0.5) / 100 : ''), // as the rows are rounded
    onpointerup: done,
  });
  const shown = h('span');
  const text = h('input', {
    type: 'text', placeholder: 'Name or id', 'aria-label': 'Filter by name or id', value: filter.text,
    oninput: () => set('text', text.value), onkeydown: event => event.key === 'Enter' && (event.preventDefault(), done()),
  });
  const branch = h('input', {
    id: 'branch', type: 'text', placeholder: 'Branch', 'aria-label': 'Narrow to a branch', value: filter.branch && (filter.branchName ?? shortID(filter.branch)),
    oninput: () => branch.value.trim() || !filter.branch || narrow({ iri: '' }),
  });
  function narrow(hit) {
    branch.value = filter.branchName = hit.iri && nameOf(hit);
    set('branch', hit.iri);
    if (hit.iri) done();
  }
  const branchBox = h('div.find', branch);
  finder(branch, { kinds: ['class'], pick: narrow, signal });

  /** Shows the counts of a page, each of which is that of the list that it opens. */
  function update({ counts, classes: offered }) {
    for (const button of verdicts) {
      const [n, chosen] = [counts[button.value], (filter.verdict || 'open') === button.value];
      button.lastChild.textContent = number(n);
      button.hidden = ['stale', 'left'].includes(button.value) && n === 0 && !chosen;
      button.setAttribute('aria-pressed', chosen);
    }
    shown.textContent = `from ${confidence(least.value / 100)}`;
    const options = offered.map(c => h('option', { value: c.class.iri }, `${nameOf(c.class)} (${number(c.count)})`));
    const other = filter.class && !offered.some(c => c.class.iri === filter.class) && h('option', { value: filter.class }, shortID(filter.class));
    fill(classes, h('option', { value: '' }, queue.terms.length === 3 ? 'All properties' : 'All classes'), other, options).value = filter.class ?? '';
    classes.hidden = !!queue.predicates && !filter.class;
  }

  update({ counts: queue, classes: [] });
  const element = h('div.filters', h('div.segments', { role: 'group', 'aria-label': 'Verdict' }, verdicts), classes, branchBox, text, order, h('label.least', least, shown));
  return { element, update, text, branch };
}

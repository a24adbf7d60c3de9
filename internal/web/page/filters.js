// The bar that chooses the rows of a queue.
import { confidence, fill, h, number } from './dom.js';
import { nameOf, shortID } from './parts.js';
import { queueStatus, status } from './status.js';

/** Edits the filter in place, and calls changed after each edit. */
export function filterBar(queue, filter, changed, done) {
  const set = (name, value) => {
    filter[name] = value;
    changed();
  };
  const verdicts = ['open', 'accepted', 'rejected', 'stale'].map(verdict => h('button', {
    value: verdict,
    onclick() {
      set('verdict', verdict === 'open' ? '' : verdict);
      done();
    },
  }, verdict[0].toUpperCase() + verdict.slice(1), h('span.count')));
  const classes = h('select', { 'aria-label': 'Class', hidden: queue === 'matches' && !filter.class, onchange: () => set('class', classes.value) });
  const floor = Math.floor(status.minConfidence * 100);
  const least = h('input', {
    type: 'range', min: floor, max: 99, value: Math.max(floor, Math.round(100 * (filter.min ?? 0))), 'aria-label': 'Least confidence in percent',
    oninput: () => set('min', least.valueAsNumber > floor ? (least.value - 0.5) / 100 : ''), // as the rows are rounded
    onpointerup: done,
  });
  const shown = h('span');
  const text = h('input', {
    type: 'text', placeholder: 'Filter by name', 'aria-label': 'Filter by name', value: filter.text,
    oninput: () => set('text', text.value), onkeydown: event => event.key === 'Enter' && (event.preventDefault(), done()),
  });

  function update() {
    for (const button of verdicts) {
      const [n, chosen] = [queueStatus(queue)[button.value], (filter.verdict || 'open') === button.value];
      button.lastChild.textContent = number(n);
      button.hidden = button.value === 'stale' && n === 0 && !chosen;
      button.setAttribute('aria-pressed', chosen);
    }
    shown.textContent = `from ${confidence(least.value / 100)}`;
  }

  function offer(counts) {
    const options = counts.map(c => h('option', { value: c.class.iri }, `${nameOf(c.class)} (${number(c.count)})`));
    const other = filter.class && !counts.some(c => c.class.iri === filter.class) && h('option', { value: filter.class }, shortID(filter.class));
    fill(classes, h('option', { value: '' }, 'All classes'), other, options).value = filter.class ?? '';
  }

  offer([]);
  update();
  const element = h('div.filters', h('div.segments', { role: 'group', 'aria-label': 'Verdict' }, verdicts), classes, text, h('label.least', least, shown));
  return { element, update, offer, text };
}

// A curator's own statement, and the terms that a mapping has left without a partner.
import { get, later } from './api.js';
import { finder } from './combobox.js';
import { decide, undo } from './decide.js';
import { fill, h, number, route, sentence } from './dom.js';
import { claim, growing, idTag, link, nameOf, nothing, section, shortID, verdictTag } from './parts.js';
import { queueStatus, status } from './status.js';
import { once, predicateMenu, refusals } from './verdict.js';

export function addView(_, parameters, signal) {
  const offered = status.queues.filter(q => q.terms.length > 0);
  const queue = queueStatus(parameters.queue) ?? offered[0];
  const roles = queue.terms.length === 3 ? ['subject', 'property', 'object'] : ['subject', 'object'];
  const chosen = { ...parameters }; // IRIs by role; typed text that was not picked goes to the server as a name
  const [alert, added] = [h('div', { role: 'alert' }), h('ul.plain')];
  let predicate = queue.predicates?.[0];

  const fields = queue.terms.map(({ column, kinds }, i) => {
    const role = roles[i];
    const input = h('input', { id: role, type: 'text', required: true, value: chosen[role] && shortID(chosen[role]), oninput: () => delete chosen[role] });
    const box = h('div.find', input);
    finder(input, {
      kinds, signal, sides: () => [queue.predicates && role === 'object' ? 'second' : undefined],
      pick(hit) {
        [chosen[role], input.value] = [hit.iri, nameOf(hit)];
        (fields[i + 1]?.input ?? submit).focus();
      },
    });
    return { input, element: [h('label', { for: role }, sentence(column).slice(0, -1)), box] };
  });

  async function send(rows, options) {
    const outcome = await decide(rows, 'accepted', { own: true, predicate, ...options });
    fill(alert, refusals(outcome, send));
    added.prepend(...outcome.saved.map(row => h('li', verdictTag(row), ' ', claim(row, true))));
  }
  async function undoLast() {
    const outcome = await undo();
    fill(alert, refusals(outcome));
    if (outcome.saved.length) added.firstChild?.remove();
  }
  function onsubmit(event) {
    event.preventDefault();
    send([{ queue: queue.queue, ...Object.fromEntries(roles.map((role, i) => [role, { iri: chosen[role] ? `<${chosen[role]}>` : fields[i].input.value }])) }]);
  }

  const submit = h('button.primary', queue.removes ? 'Mark as wrong' : 'Add');
  const kind = h('select', { id: 'kind', onchange: () => { location.hash = route('add', { ...parameters, queue: kind.value }); } },
    offered.map(q => h('option', { value: q.queue, selected: q === queue }, sentence(q.noun).slice(0, -1))));
  const form = h('form.card.form', { onsubmit }, h('label', { for: 'kind' }, 'Kind'), kind, fields.map(f => f.element),
    predicate && [h('span', 'Predicate'), predicateMenu(queue, predicate, iri => { predicate = iri; })],
    h('span'), h('div.line', submit, once('button.quiet', { type: 'button' }, undoLast, 'Undo')));
  return {
    title: 'Add your own', keys: { u: undoLast }, focus: (fields.find(f => !f.input.value) ?? fields[0]).input,
    content: h('div.stack.narrow', h('div', h('h1', 'Add your own'), nothing('It is tested, saved and exported as an accepted proposal is.')), form, alert, added),
  };
}

export function unmatchedView(_, __, signal) {
  const queue = status.queues.find(q => q.predicates)?.queue;
  function terms(side, title) {
    const ask = offset => get('unmatched', { side, offset }, signal);
    const line = hit => h('li', h('span', link(hit, hit.kind, side), idTag(hit)), h('a', { href: route('add', { queue, [side ? 'object' : 'subject']: hit.iri }) }, 'Match it'));
    return later(ask(0), part => section([title, h('span.count', number(part.total))], part.total ? growing(side, h('ul.pairs'), part, ask, line) : nothing('None.')));
  }
  const intro = nothing('These terms have no accepted match and no open one.');
  return { title: 'Unmatched terms', content: h('div.stack', h('div', h('h1', 'Unmatched terms'), intro), h('div.columns', terms(undefined, status.title), terms('second', status.second))) };
}

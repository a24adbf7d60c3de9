// The choices that a curator has about one row or a group, and what came of the last one. The queue and the pages of
// entities share them.
import { failure } from './decide.js';
import { count, h, sentence } from './dom.js';
import { claim, conflict, nothing, predicates, shortID } from './parts.js';

/** Makes a button that acts once, however often it is clicked in a row. */
export const once = (shape, attributes, act, ...content) => h(shape, { ...attributes, onclick: event => event.detail > 1 || act(event) }, content);

export const predicateMenu = (queue, chosen, choose) => h('select', { 'aria-label': 'Predicate', onchange: event => choose(event.target.value) },
  queue.predicates.map(iri => h('option', { value: iri, selected: iri === chosen }, `${predicates[shortID(iri)]} (${shortID(iri)})`)));

/** Says why rows were not saved. again sends some of them once more, with further fields of the choice. */
export function refusals({ refused, error }, again) {
  if (error) return h('div.callout', h('strong', failure(error)), h('p', sentence(error.message)));
  const unconfirmed = refused.filter(p => p.conflict.cause === 'unconfirmed');
  return [
    refused.slice(0, 3).map(p => h('div.callout', h('strong', 'Refused: ', claim(p)), conflict(p.conflict),
      p.instead && !p.conflict.cause && nothing('“Only remove” takes the old statement out and adds none.'))),
    refused.length > 3 && nothing(`${count(refused.length - 3, 'more was', 'more were')} refused.`),
    unconfirmed.length > 0 && h('p', once('button', {}, () => again(unconfirmed, { confirmed: true }),
      unconfirmed.length > 1 ? `Accept ${unconfirmed.length} further exact matches` : 'Accept as a second exact match')),
  ];
}

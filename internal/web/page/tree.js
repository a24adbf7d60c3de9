// The class tree, which loads a branch when it is opened.
import { faultNote, get, later } from './api.js';
import { count, fill, h, number } from './dom.js';
import { growing, guessTag, link, nameOf, nothing, proofTag } from './parts.js';
import { rounds, watchPart } from './status.js';

const opened = new Map(); // by IRI; it outlasts the view

function branch(parent, part, depth, signal) {
  const next = offset => get('classes', { parent, offset }, signal);
  return growing(h('ul.tree'), part, next, node => item(node, depth, depth === 0 && part.total <= 12, signal));
}

function item(node, depth, openAtFirst, signal) {
  const { iri } = node.class;
  const inside = h('div');
  const toggle = h('button.toggle', { 'aria-label': `Subclasses of ${nameOf(node.class)}`, onclick: () => open(toggle.ariaExpanded !== 'true') });
  function open(on) {
    opened.set(iri, on);
    toggle.ariaExpanded = on;
    fill(inside, on && later(get('classes', { parent: iri }, signal), part => branch(iri, part, depth + 1, signal)));
  }
  if (node.subclasses) open(opened.get(iri) ?? (openAtFirst && node.subclasses <= 12));
  return h('li', h('div.line', node.subclasses ? toggle : h('span.toggle'), h('span.grow', link(node.class, 'class'),
    node.subclasses > 0 && h('span.count', { title: 'Direct subclasses' }, number(node.subclasses))),
    node.empty && h('span.tag.warning', 'empty'),
    node.suggestedSubclasses > 0 && guessTag(count(node.suggestedSubclasses, 'subclass', 'subclasses')),
    node.suggested > 0 && guessTag(number(node.suggested)),
    node.proved > 0 && proofTag([number(node.proved), h('span.unseen', ' proved members')])), inside);
}

/** Shows the classes under a parent, or for '' the top ones. */
export function classTree(parent, signal) {
  const ask = () => get('classes', { parent }, signal);
  const show = part => (part.total === 0 ? nothing('None.') : [
    branch(parent, part, 0, signal),
    part.rows.some(node => node.proved + node.suggested > 0) && h('p.legend', proofTag('proved members'), guessTag('suggested')),
    part.rows.some(node => node.suggestedSubclasses > 0) && h('p.legend', guessTag('subclasses'), 'suggested for this class or one below it'),
  ]);
  const element = later(ask(), show);
  watchPart(rounds, () => ask().then(show, faultNote).then(content => fill(element, content)), signal);
  return element;
}

// The class tree, which loads a branch when it is opened.
import { faultNote, get, later } from './api.js';
import { count, fill, h, number } from './dom.js';
import { growing, guessTag, idTag, link, nameOf, nothing, proofTag } from './parts.js';
import { recall, remember } from './place.js';
import { rowsVersion, watchPart } from './status.js';

const opened = recall('opened classes') ?? {}; // by IRI; all views share it

/** Shows the classes under a parent, or for '' the top ones. */
export function classTree(root, side, signal) {
  const ask = (parent, offset) => get('classes', { parent, offset, side }, signal);
  const branch = (parent, part) => growing(`tree ${parent}`, h('ul.tree'), part, offset => ask(parent, offset), node => item(node, parent === root && part.total <= 12));

  function item(node, openAtFirst) {
    const { iri } = node.class;
    const inside = h('div');
    const toggle = h('button.toggle', { 'aria-label': `Subclasses of ${nameOf(node.class)}`, onclick: () => open(toggle.ariaExpanded !== 'true') });
    function open(on) {
      remember('opened classes', Object.assign(opened, { [iri]: on }));
      toggle.ariaExpanded = on;
      fill(inside, on && later(ask(iri), part => branch(iri, part)));
    }
    if (node.subclasses) open(opened[iri] ?? (openAtFirst && node.subclasses <= 12));
    return h('li', h('div.line', node.subclasses ? toggle : h('span.toggle'), h('span.grow', link(node.class, 'class', side), idTag(node.class),
      node.subclasses > 0 && h('span.count', { title: 'Direct subclasses' }, number(node.subclasses))),
      node.empty && h('span.tag.warning', 'empty'),
      node.suggestedSubclasses > 0 && guessTag(count(node.suggestedSubclasses, 'subclass', 'subclasses')),
      node.suggested > 0 && guessTag(number(node.suggested)),
      node.proved > 0 && proofTag([number(node.proved), h('span.unseen', ' proved members')])), inside);
  }

  const show = part => (part.total === 0 ? nothing('None.') : [
    branch(root, part),
    part.rows.some(node => node.proved + node.suggested > 0) && h('p.legend', proofTag('proved members'), guessTag('suggested')),
    part.rows.some(node => node.suggestedSubclasses > 0) && h('p.legend', guessTag('subclasses'), 'suggested for this class or one below it'),
  ]);
  const element = later(ask(root), show);
  watchPart(rowsVersion, () => ask(root).then(show, faultNote).then(content => fill(element, content)), signal);
  return element;
}

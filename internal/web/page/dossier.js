// The evidence about one proposal.
import { get, later } from './api.js';
import { confidence, h } from './dom.js';
import { axioms, clash, facts, idTag, keyOf, link, meter, nameOf, nothing, proofTag, refutedTag, rest, values } from './parts.js';
import { queueStatus } from './status.js';

const part = (title, ...content) => h('section', h('h3', title), content);

function sign(s, p) {
  const about = s.about.iri !== p.subject.iri && `about ${nameOf(s.about)}: `;
  const statements = [s.facts && axioms(s.facts), s.exceptions && [nothing('Exceptions:'), axioms(s.exceptions)]];
  if (!s.such) return h('li.words', about, s.condition, statements);
  return h('li', h('code', about, s.condition), meter(s.members / s.such), h('span.muted', s.counts), h('div.statements', statements));
}

const neighbours = (tag, list) => h('div', tag, list.length === 0 ? nothing('None is alike.') : h('ul.pairs',
  list.map(n => h('li', link(n.individual, 'individual'), h('span.muted', `${confidence(n.similarity)} alike`)))));

function described(d, side) {
  const all = { total: d.facts.total + d.notes.total, rows: [...d.facts.rows, ...d.notes.rows] };
  return part(['Stated about ', link(d, d.kind, side), idTag(d)], all.total ? facts(all, side) : nothing('Nothing more.'));
}

function show(p, d, withSubject) {
  const [name, q] = [nameOf(p.object), queueStatus(p.queue)];
  const [side, ofIndividual] = [q.predicates && 'second', d.subject.kind === 'individual' && d.object.kind === 'class'];
  const defined = [d.subject, d.object].filter(term => term.definition);
  return [
    defined.length > 0 && h('dl.definitions', defined.map(term => [h('dt', nameOf(term)), h('dd', term.definition)])),
    part('Why', d.signs.length ? h('ul.signs', d.signs.map(s => sign(s, p))) : h('p', p.reason || 'No reason was recorded.')),
    d.clashes.length > 0 && part('In a clash', d.clashes.map(c => clash(c))),
    d.members.length + d.nonMembers.length > 0 && part('Nearest proved examples',
      h('div.columns', neighbours(proofTag(name), d.members), neighbours(refutedTag(`not ${name}`), d.nonMembers))),
    d.siblings.total > 0 && part(`Already under ${name}`, values(d.siblings.rows, 'class'), rest(d.siblings)),
    withSubject && described(d.subject),
    !ofIndividual && d.object.facts.total + d.object.notes.total > 0 && described(d.object, side),
  ];
}

export function dossier(p, signal, withSubject = true) {
  const { queue, ...key } = keyOf(p);
  const element = later(get(`queues/${queue}/dossier`, key, signal), d => show(p, d, withSubject), 'Gathering the evidence…');
  element.classList.add('dossier');
  return element;
}

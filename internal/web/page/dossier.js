// The evidence about one proposal.
import { get, later } from './api.js';
import { confidence, h } from './dom.js';
import { clash, facts, link, meter, nameOf, nothing, proofTag, queues, refutedTag, rest } from './parts.js';

const part = (title, ...content) => h('section', h('h3', title), content);

function sign(s) {
  const end = s.text.indexOf(`${s.condition}: `) + s.condition.length;
  if (!s.condition || end < s.condition.length || !s.such) return h('li.words', s.text);
  return h('li', h('code', s.text.slice(0, end)), meter(s.members / s.such), h('span.muted', s.text.slice(end + 2)));
}

const neighbours = (tag, list) => h('div', tag, list.length === 0 ? nothing('None is alike.') : h('ul.pairs',
  list.map(n => h('li', link(n.individual, 'individual'), h('span.muted', `${confidence(n.similarity)} alike`)))));

function described(d, linked, named) {
  const all = { total: d.facts.total + d.notes.total, rows: [...d.facts.rows, ...d.notes.rows] };
  return part(['Stated about ', link(d, linked && d.kind)], named && h('p', h('code.muted', d.iri)), all.total ? facts(all, linked) : nothing('Nothing but its name.'));
}

function show(p, d, withSubject) {
  const name = nameOf(p.object);
  const aboutClasses = queues[p.queue].subject !== 'individual';
  return [
    part('Why', h('ul.signs', (d.signs.length ? d.signs : (p.reason || 'No reason was recorded.').split('; ').map(text => ({ text, condition: '' }))).map(sign))),
    d.clashes.length > 0 && part('In a clash', d.clashes.map(clash)),
    d.members.length + d.nonMembers.length > 0 && part('Nearest proved examples',
      h('div.columns', neighbours(proofTag(name), d.members), neighbours(refutedTag(`not ${name}`), d.nonMembers))),
    d.siblings.total > 0 && part(`Already under ${name}`, h('p.values', d.siblings.rows.map(c => h('span.value', link(c, 'class')))), rest(d.siblings)),
    withSubject && described(d.subject, true, p.queue === 'matches'),
    aboutClasses && described(d.object, p.queue !== 'matches', p.queue === 'matches'),
  ];
}

export function dossier(p, signal, withSubject = true) {
  const answer = get(`queues/${p.queue}/dossier`, { subject: p.subject.iri, object: p.object.iri }, signal);
  const element = later(answer, d => show(p, d, withSubject), 'Gathering the evidence…');
  element.classList.add('dossier');
  return element;
}

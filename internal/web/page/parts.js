// What several views show in the same way. A proof has a solid outline and a tick; a guess is dashed and slanted.
import { faultNote } from './api.js';
import { confidence, fill, h, number, route } from './dom.js';

const oboTerm = /^http:\/\/purl\.obolibrary\.org\/obo\/([^/#]+)_([^_/#]+)$/;

export const shortID = iri => iri.match(oboTerm)?.slice(1).join(':') ?? iri.match(/([^#/]+)[#/]*$/)?.[1] ?? iri;
export const nameOf = entity => entity.label || shortID(entity.iri);

/** Names an entity, with a link if it is of a kind that has pages. */
export function link(entity, kind) {
  const text = h('bdi', nameOf(entity));
  if (kind !== 'class' && kind !== 'individual') return h('span', { title: entity.iri }, text);
  return h('a', { href: route(kind, { iri: entity.iri }), title: entity.iri }, text);
}

export const proofTag = (text = 'proved') => h('span.tag.proof', text);
export const refutedTag = text => h('span.tag.proof.refuted', text);
export const guessTag = text => h('span.tag.guess', h('span.unseen', 'guess: '), text);
export const section = (title, ...content) => h('section.card', h('h2', title), content);
export const nothing = text => h('p.muted', text);
export const rest = part => part.total > part.rows.length && nothing(`and ${number(part.total - part.rows.length)} more`);

export function meter(share) {
  const bar = h('span');
  bar.style.width = `${100 * share}%`;
  return h('span.meter', { 'aria-hidden': 'true' }, bar);
}

export function axioms(list) {
  const place = a => a.line && h('span.place', { title: a.file }, `${a.file.split(/[/\\]/).pop()}:${a.line}`);
  return h('ul.axioms', list.map(a => h('li', h('code', { title: a.owl }, a.text), a.guess && guessTag('unreviewed'), place(a))));
}

export const clash = c => h('div.clash', axioms([...c.assertions, ...(c.related ?? [])]),
  c.ill_typed ? nothing('The text is no value of its datatype.') : [nothing('cannot hold, given'), axioms(c.axioms)]);

// OBO files give their own annotations no labels. What tells the meaning of a term comes before the bookkeeping.
const meanings = new Map(Object.entries({
  'IAO:0000115': 'definition', definition: 'definition', comment: 'comment', altLabel: 'other name', hasExactSynonym: 'exact synonym',
  hasNarrowSynonym: 'narrow synonym', hasBroadSynonym: 'broad synonym', hasRelatedSynonym: 'related synonym',
}));
const bookkeeping = new Map(Object.entries({
  hasDbXref: 'cross-reference', hasAlternativeId: 'former id', inSubset: 'subset', hasOBONamespace: 'namespace', created_by: 'created by', creation_date: 'created',
}));

/** Lists facts with the values of each property together. */
export function facts(part, linked = true) {
  const id = f => shortID(f.property.iri);
  const name = f => (f.inverse ? `is ${nameOf(f.property)} of` : meanings.get(id(f)) ?? bookkeeping.get(id(f)) ?? nameOf(f.property));
  const rank = f => (meanings.get(id(f)) === 'definition' ? 0 : bookkeeping.has(id(f)) ? 2 : 1);
  const value = f => h(f.object ? 'span.value' : 'span.value.text', f.object ? link(f.object, linked && f.kind) : f.value,
    f.aside && h('span.tag.warning', 'in a clash'), f.guess && guessTag('unreviewed'));
  return [h('dl.facts', [...Map.groupBy(part.rows.toSorted((a, b) => rank(a) - rank(b)), name)].map(([property, same]) => [h('dt', property), h('dd', same.map(value))])), rest(part)];
}

/** Shows the first part of a list, and a button that fetches the next. */
export function growing(list, first, next, show) {
  let shown = 0;
  const foot = h('div');
  const add = part => {
    list.append(...part.rows.map(show));
    shown += part.rows.length;
    fill(foot, shown < part.total && part.rows.length > 0 && h('button.quiet', { onclick: more }, `Show more of ${number(part.total - shown)}`));
  };
  async function more() {
    foot.firstChild.disabled = true;
    const at = shown;
    await next(at).then(add, error => fill(foot, faultNote(error)));
    list.children[at]?.querySelector('a')?.focus();
  }
  add(first);
  return [list, foot];
}

export const queues = {
  types: { name: 'Types', title: 'Suggested types', verb: 'is a', subject: 'individual', object: 'class' },
  parents: { name: 'Parents', title: 'Suggested parents', verb: 'is a kind of', subject: 'class', object: 'class' },
  suspects: { name: 'Suspects', title: 'Suspect types', verb: 'is not a', subject: 'individual', object: 'class' },
  matches: { name: 'Matches', title: 'Matches', verb: 'matches' },
};

const predicates = { closeMatch: 'is close to', broadMatch: 'is narrower than', narrowMatch: 'is broader than', relatedMatch: 'is related to' };
const article = (verb, entity) => (verb.endsWith(' a') && /^[aeio]/i.test(nameOf(entity)) ? `${verb}n` : verb);

/** Puts a proposal into words. */
export function claim(p, linked) {
  const words = queues[p.queue];
  const term = (entity, kind) => h('b', link(entity, linked && kind));
  const verb = (text, entity) => h('span.verb', ` ${article(text, entity)} `);
  return h('span.claim', term(p.subject, words.subject), verb(predicates[shortID(p.predicate ?? '')] ?? words.verb, p.object),
    term(p.object, words.object), p.instead && [verb('but a', p.instead), term(p.instead, 'class')]);
}

export function verdictTag(p) {
  if (p.conflict && p.verdict !== 'open') return h('span.tag.warning', `${p.verdict}, stale`);
  return p.verdict !== 'open' && h(`span.tag.${p.verdict}`, p.merged ? 'merged' : p.verdict);
}

export const conflict = c => [
  h('p', c.message),
  c.decisions.length > 0 && h('ul.plain', c.decisions.map(d => h('li', verdictTag(d), ' ', claim(d, true)))),
  c.axioms.length > 0 && axioms(c.axioms),
];

/** Shows a line that opens to what the function makes, when it is first opened. */
export function disclosure(summary, content) {
  const details = h('details', h('summary', h('span.line', summary)));
  details.addEventListener('toggle', () => details.append(h('div.inside', content())), { once: true });
  return details;
}

export const confidenceTag = p => guessTag(confidence(p));

// What several views show in the same way. A proof has a solid outline and a tick; a guess is dashed and slanted.
import { faultNote } from './api.js';
import { confidence, fill, h, number, route } from './dom.js';
import { keep, place } from './place.js';
import { queueStatus } from './status.js';

const oboTerm = /^http:\/\/purl\.obolibrary\.org\/obo\/([^/#]+)_([^_/#]+)$/;

export const shortID = iri => iri.match(oboTerm)?.slice(1).join(':') ?? iri.match(/([^#/]+)[#/]*$/)?.[1] ?? iri;
export const nameOf = entity => entity.label || shortID(entity.iri);

export const keyOf = p => ({ queue: p.queue, subject: p.subject.iri, ...(p.property && { property: p.property.iri }), object: p.object.iri });
export const idOf = p => JSON.stringify(keyOf(p));

const letters = text => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const isTerm = entity => !/^"|\s/.test(entity.iri); // and no value or whole axiom

/** Shows an entity's id, unless its name says the same. */
export const idTag = entity => isTerm(entity) && letters(shortID(entity.iri)) !== letters(nameOf(entity)) && h('span.id', ` ${shortID(entity.iri)}`);

/** Names an entity, with a link to its page if its kind is given. side is 'second' for a term of the other ontology. */
export function link(entity, kind, side) {
  const text = h('bdi', nameOf(entity));
  if (!kind || !isTerm(entity)) return h('span', { title: entity.iri }, text);
  return h('a', { href: route(kind, { iri: entity.iri, side }), title: entity.iri }, text);
}

export const proofTag = (text = 'proved') => h('span.tag.proof', text);
export const refutedTag = text => h('span.tag.proof.refuted', text);
export const guessTag = text => h('span.tag.guess', h('span.unseen', 'guess: '), text);
export const section = (title, ...content) => h('section.card', h('h2', title), content);
export const nothing = text => h('p.muted', text);
export const rest = part => part.total > part.rows.length && nothing(`and ${number(part.total - part.rows.length)} more`);
export const values = (entities, kind, side) => h('p.values', entities.map(e => h('span.value', link(e, kind, side))));

export function meter(share) {
  const bar = h('span');
  bar.style.width = `${100 * share}%`;
  return h('span.meter', { 'aria-hidden': 'true' }, bar);
}

export function axioms(list) {
  const where = a => a.line && h('span.place', { title: a.file }, `${a.file.split(/[/\\]/).pop()}:${a.line}`);
  return h('ul.axioms', list.map(a => h('li', h('code', { title: a.owl }, a.text), a.guess && guessTag('unreviewed'), where(a))));
}

export const clash = (c, side) => h('div.clash', axioms([...c.assertions, ...(c.related ?? [])]),
  c.ill_typed ? nothing('The text is no value of its datatype.') : [nothing('cannot hold, given'), axioms(c.axioms)],
  h('p.values', h('a', { href: route('clashes', { number: c.number, side }) }, `Clash ${number(c.number)}`), 'is about',
    c.individuals.map(e => h('span.value', link(e, 'individual', side)))));

// OBO files give their own annotations no labels. What tells the meaning of a term comes before the bookkeeping.
const meanings = new Map(Object.entries({
  'IAO:0000115': 'definition', comment: 'comment', altLabel: 'other name', hasExactSynonym: 'exact synonym',
  hasNarrowSynonym: 'narrow synonym', hasBroadSynonym: 'broad synonym', hasRelatedSynonym: 'related synonym',
}));
const bookkeeping = new Map(Object.entries({
  hasDbXref: 'cross-reference', hasAlternativeId: 'former id', inSubset: 'subset', hasOBONamespace: 'namespace', created_by: 'created by', creation_date: 'created',
}));

/** Lists facts with the values of each property together. */
export function facts(part, side) {
  const id = f => shortID(f.property.iri);
  const name = f => (f.inverse ? `← ${nameOf(f.property)}` : meanings.get(id(f)) ?? bookkeeping.get(id(f)) ?? nameOf(f.property));
  const rank = f => (bookkeeping.has(id(f)) ? 2 : f.inverse ? 1 : 0);
  const value = f => h(f.object ? 'span.value' : 'span.value.text', f.object ? link(f.object, f.kind, side) : f.value,
    f.aside && h('span.tag.warning', 'in a clash'), f.guess && guessTag('unreviewed'));
  const entry = ([property, same]) => [h('dt', same[0].inverse ? { title: 'These link to it' } : {}, property), h('dd', same.map(value))];
  return [h('dl.facts', [...Map.groupBy(part.rows.toSorted((a, b) => rank(a) - rank(b)), name)].map(entry)), rest(part)];
}

/** Shows the first part of a list, and a button that fetches the next. The name is that under which its length is kept. */
export function growing(name, list, first, next, show) {
  const [foot, own, slot] = [h('div'), place, `length ${name}`];
  let shown = 0;
  function add(part) {
    list.append(...part.rows.map(show));
    shown += part.rows.length;
    const further = shown < part.total && part.rows.length > 0;
    fill(foot, further && h('button.quiet', { onclick }, `Show more of ${number(part.total - shown)}`));
    if (further && shown < own[slot]) more();
  }
  const more = () => next(shown).then(add, error => fill(foot, faultNote(error)));
  async function onclick() {
    foot.firstChild.disabled = true;
    const at = shown;
    keep({ [slot]: at + 1 });
    await more();
    list.children[at]?.querySelector('a')?.focus();
  }
  add(first);
  return [list, foot];
}

/** Shows a line that opens to what the function makes. The name is that under which it stays open. */
export function disclosure(name, summary, content, openAtFirst = false) {
  const [details, slot] = [h('details', h('summary', h('span.line', summary))), `open ${name}`];
  const unfold = () => details.childElementCount === 1 && details.append(h('div.inside', content()));
  if (place[slot] ?? openAtFirst) {
    details.open = true;
    unfold();
  }
  details.addEventListener('toggle', () => {
    if (details.isConnected) keep({ [slot]: details.open });
    unfold();
  });
  return details;
}

export const predicates = {
  exactMatch: 'matches', closeMatch: 'is close to', broadMatch: 'is narrower than', narrowMatch: 'is broader than', relatedMatch: 'is related to',
};
const article = (verb, entity) => (verb.endsWith(' a') && /^[aeio]/i.test(nameOf(entity)) ? `${verb}n` : verb);

/** Puts a proposal into words. */
export function claim(p, linked) {
  const q = queueStatus(p.queue);
  const page = term => linked && (term.kinds.length === 1 ? term.kinds[0] : 'entity');
  const term = (entity, kind, side) => [h('b', link(entity, kind, side)), idTag(entity)];
  const verb = (text, entity) => h('span.verb', ` ${article(text, entity)} `);
  if (p.axiom) return h('span.claim', q.removes && h('span.verb', 'not: '), h('code', p.axiom));
  const [subject, object] = [q.terms[0], q.terms.at(-1)].map(page);
  const relation = p.property ? [q.verb && verb(q.verb, p.property), ' ', h('i', nameOf(p.property)), ' '] : verb(predicates[shortID(p.predicate ?? '')] ?? q.verb, p.object);
  return h('span.claim', term(p.subject, subject), relation, term(p.object, object, q.predicates && 'second'),
    p.instead && [verb(p.property ? 'but' : 'but a', p.instead), term(p.instead, object)]);
}

export function verdictTag(p) {
  if (p.conflict && p.verdict !== 'open') return h('span.tag.warning', `${p.verdict}, stale`);
  return p.verdict !== 'open' && h(`span.tag.${p.verdict}`, p.merged ? 'merged' : p.verdict);
}

export const conflict = c => [
  h('p', c.message),
  c.decisions.length > 0 && h('ul.plain', c.decisions.slice(0, 10).map(d => h('li', verdictTag(d), ' ', claim(d, true)))),
  c.axioms.length > 0 && axioms(c.axioms),
];

/** A curator's own statement was never guessed at. */
export const confidenceTag = p => (p.confidence || p.reason ? guessTag(confidence(p.confidence)) : h('span.tag', 'own'));

// The page of a class, an individual or a property, in either ontology.
import { get, later } from './api.js';
import { decide, undo } from './decide.js';
import { confidence, fill, h, number, route } from './dom.js';
import { dossier } from './dossier.js';
import {
  axioms, claim, clash, confidenceTag, disclosure, facts, growing, idOf, idTag, link, nameOf, nothing, proofTag, refutedTag, rest, section, verdictTag,
} from './parts.js';
import { queueStatus, rowsVersion, status, watchPart } from './status.js';
import { classTree } from './tree.js';
import { once, refusals } from './verdict.js';

/** Shows the axioms that prove an answer about { kind, iri, side }. */
export const proof = (term, q, signal) => later(get('proof', { ...term, q }, signal),
  e => (e.proof.length ? axioms(e.proof) : nothing(e.answer === 'undecided' ? 'This stayed undecided.' : 'This needs no axiom.')), 'Finding the proof…');

function answers(page, term, signal) {
  const line = a => {
    const name = link(a.class, 'class', term.side);
    if (a.answer === 'undecided') return h('p.line', h('span.grow', name), h('span.tag.warning', 'undecided'));
    const tag = a.answer === 'yes' ? proofTag(a.basis) : refutedTag('ruled out');
    const prefix = a.answer === 'no' ? 'not ' : a.equivalent && 'the same as ';
    return disclosure(a.class.iri, [h('span.grow', prefix && h('span.verb', prefix), name), tag], () => proof(term, `<${a.class.iri}>`, signal));
  };
  if (page.empty) return disclosure('empty', [h('span.grow', 'It can have no member'), proofTag()], () => proof(term, 'owl:Nothing', signal));
  return page.answers.total ? [page.answers.rows.map(line), rest(page.answers)] : nothing('Nothing.');
}

/** Returns the line of a proposal, and the function that shows a later state of it. */
function proposal(p, iri, signal) {
  const [summary, buttons, alert] = [h('span.line.grow'), h('div.line'), h('div', { role: 'alert' })];
  async function send(rows, verdict, options) {
    const outcome = await decide(rows, verdict, options);
    fill(alert, refusals(outcome, (again, more) => send(again, verdict, { ...options, ...more })));
  }
  function draw(row) {
    const focused = buttons.contains(document.activeElement);
    const button = (text, verdict, options, shape = 'button') => once(shape, {}, () => send([row], verdict, options), text);
    fill(summary, h('span.grow', claim(row, true)), verdictTag(row), confidenceTag(row));
    fill(buttons, row.verdict !== 'open' ? button('Open again', 'open') :
      [button('Accept', 'accepted', {}, 'button.primary'), button('Reject', 'rejected'), row.instead && button('Only remove', 'accepted', { removeOnly: true })]);
    if (focused) buttons.firstChild.focus();
  }
  draw(p);
  return { draw, element: disclosure(idOf(p), summary, () => [dossier(p, signal, p.subject.iri !== iri), alert, buttons]) };
}

/** Lists the proposals about an entity. A line keeps its place when its verdict changes. */
function proposals(first, ask, signal) {
  const [lines, list, foot] = [new Map(), h('div'), h('div')];
  function show({ proposals: part, kind, iri }) {
    const ids = new Set(part.rows.map(idOf));
    for (const [id, line] of lines) line.element.hidden = !ids.has(id);
    for (const p of part.rows) {
      if (!lines.has(idOf(p))) list.append(lines.set(idOf(p), proposal(p, iri, signal)).get(idOf(p)).element);
      lines.get(idOf(p)).draw(p);
    }
    const queues = kind === 'class' ? [...new Set(part.rows.filter(p => p.verdict === 'open' && p.subject.iri !== iri).map(p => p.queue))] : [];
    fill(foot, rest(part), part.total === 0 && (status.queues.some(q => !q.round) ? h('p.waiting', 'Learning…') : nothing('Nothing.')),
      queues.map(queue => h('p', h('a', { href: route(queue, { branch: iri, branchName: nameOf(first) }) }, `${queueStatus(queue).title} in this branch`))));
  }
  show(first);
  watchPart(rowsVersion, () => ask().then(show, () => {}), signal);
  return [list, foot];
}

function members({ iri, side }, signal) {
  const ask = offset => get('members', { iri, side, offset, limit: 60 }, signal);
  return later(ask(0), part => part.total > 0 && section(['Members ', proofTag(`${number(part.total)} proved`)],
    growing('members', h('p.values'), part, ask, e => h('span.value', link(e, 'individual', side)))));
}

const lookalikes = ({ kind, side }, list) => (list.length === 0 ? nothing('Nothing is like it.') : h('ul.pairs',
  list.map(e => h('li', h('span', link(e, kind, side), idTag(e), h('small', e.reason)), h('span.muted', `${confidence(e.similarity)} alike`)))));

function ownLinks({ kind, iri, side }) {
  const queues = status.queues.filter(q => !q.removes && q.terms[0]?.kinds.includes(kind) && (!side || q.predicates));
  return h('p.values', queues.map(q => h('a', { href: route('add', { queue: q.queue, [side ? 'object' : 'subject']: iri }) }, `Add a ${q.noun.replace(/^missing /, '')}`)));
}

export function entityView(view, { iri = '', side }, signal) {
  const ask = () => get('entity', { kind: view === 'entity' ? '' : view, iri, side }, signal);
  function show(page) {
    const { kind } = page;
    const term = { kind, iri, side };
    document.title = `${nameOf(page)} · ${status.title}`;
    const stated = kind === 'class' ? page.notes : { total: page.facts.total + page.notes.total, rows: [...page.notes.rows, ...page.facts.rows] };
    return h('div.stack',
      h('div', h('h1', h('bdi', nameOf(page)), idTag(page)),
        h('p.line', h('span.tag', side ? `${kind} of ${status.second}` : kind), page.obsolete && h('span.tag.warning', 'obsolete'), h('code.muted', page.iri),
          kind !== 'property' && !side && h('a', { href: route('map', { kind, iri }) }, 'Show on the map')),
        page.definition && h('p.definition', page.definition)),
      h('div.columns',
        h('div.stack',
          (stated.total > 0 || kind === 'individual') && section('Stated', stated.total ? facts(stated, side) : nothing('Nothing but its name.')),
          page.clashes.length > 0 && section('In a clash', page.clashes.map(c => clash(c, side))),
          kind !== 'property' && section(kind === 'class' ? 'Proved superclasses' : 'Proved', answers(page, term, signal)),
          kind === 'class' && [section('Subclasses', classTree(iri, side, signal)), members(term, signal)],
          page.axioms.total > 0 && section('Axioms', axioms(page.axioms.rows), rest(page.axioms))),
        h('div.stack', h('section.card.guesses', h('h2', 'Suggested'), proposals(page, ask, signal), ownLinks(term)),
          kind !== 'property' && section('Similar', later(get('similar', term, signal), list => lookalikes(term, list), 'Comparing…')))));
  }
  return { title: view, content: later(ask(), show, 'Reasoning…'), keys: { u: undo } };
}

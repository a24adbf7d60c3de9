// The page of a class or an individual.
import { get, later } from './api.js';
import { decide, idOf, outcomes, undo } from './decide.js';
import { confidence, fill, h, number, route } from './dom.js';
import { dossier } from './dossier.js';
import {
  axioms, claim, confidenceTag, conflict, disclosure, facts, growing, link, nameOf, nothing, proofTag, refutedTag, rest, section, verdictTag,
} from './parts.js';
import { rounds, status, watchPart } from './status.js';
import { classTree } from './tree.js';

/** Shows the axioms that prove an answer. */
export const proof = (kind, iri, q, signal) => later(get('proof', { kind, iri, q }, signal),
  e => (e.proof.length ? axioms(e.proof) : nothing(e.answer === 'undecided' ? 'This stayed undecided.' : 'This needs no axiom.')), 'Finding the proof…');

function answers(page, signal) {
  const line = a => {
    if (a.answer === 'undecided') return h('p.line', h('span.grow', link(a.class, 'class')), h('span.tag.warning', 'undecided'));
    const tag = a.answer === 'yes' ? proofTag(a.basis) : refutedTag('ruled out');
    const prefix = a.answer === 'no' ? 'not ' : a.equivalent && 'the same as ';
    return disclosure([h('span.grow', prefix && h('span.verb', prefix), link(a.class, 'class')), tag], () => proof(page.kind, page.iri, `<${a.class.iri}>`, signal));
  };
  if (page.empty) return disclosure([h('span.grow', 'It can have no member'), proofTag()], () => proof('class', page.iri, 'owl:Nothing', signal));
  return page.answers.total ? [page.answers.rows.map(line), rest(page.answers)] : nothing('Nothing.');
}

function proposal(p, iri, signal) {
  const [tag, buttons, refusal] = [h('span'), h('div.line'), h('div', { role: 'alert' })];
  const button = (text, verdict, shape = 'button') => h(shape, { onclick: () => decide([p], verdict) }, text);
  const draw = () => {
    const focused = buttons.contains(document.activeElement);
    fill(tag, verdictTag(p));
    fill(buttons, p.verdict === 'open' ? [button('Accept', 'accepted', 'button.primary'), button('Reject', 'rejected')] : button('Open again', 'open'));
    if (focused) buttons.firstChild.focus();
  };
  outcomes.addEventListener('outcome', ({ detail }) => {
    const [saved, refused] = [detail.saved, detail.refused].map(rows => rows.find(row => idOf(row) === idOf(p)));
    if (saved) draw(Object.assign(p, { conflict: null, merged: false }, saved));
    if (saved || refused) fill(refusal, refused && h('div.callout', h('strong', 'Refused'), conflict(refused.conflict)));
  }, { signal });
  draw();
  return disclosure([h('span.grow', claim(p, true)), tag, confidenceTag(p.confidence)], () => [dossier(p, signal, p.subject.iri !== iri), refusal, buttons]);
}

function proposals(page, signal) {
  const queue = page.proposals.rows[0]?.queue;
  const none = status.queues.some(q => !q.round) ? h('p.waiting', 'Learning…') : nothing('Nothing.');
  return page.proposals.total === 0 ? none : [
    page.proposals.rows.map(p => proposal(p, page.iri, signal)), rest(page.proposals),
    page.proposals.rows.some(p => p.verdict === 'open' && p.queue === queue && p.subject.iri !== page.iri) &&
      h('p', h('a', { href: route(queue, { class: page.iri }) }, 'Review them in the queue')),
  ];
}

function members(iri, signal) {
  const ask = offset => get('members', { iri, offset, limit: 60 }, signal);
  return later(ask(0), part => part.total > 0 && section(['Members ', proofTag(`${number(part.total)} proved`)],
    growing(h('p.values'), part, ask, e => h('span.value', link(e, 'individual')))));
}

const lookalikes = (kind, list) => (list.length === 0 ? nothing('Nothing is like it.') : h('ul.pairs',
  list.map(e => h('li', h('span', link(e, kind), h('small', e.reason)), h('span.muted', `${confidence(e.similarity)} alike`)))));

export function entityView(kind, { iri = '' }, signal) {
  const ask = () => get('entity', { kind, iri }, signal);
  function show(page) {
    document.title = `${nameOf(page)} · ${status.title}`;
    const guesses = h('div', proposals(page, signal));
    watchPart(rounds, () => ask().then(again => fill(guesses, proposals(again, signal)), () => {}), signal);
    const stated = kind === 'class' ? page.notes : { total: page.facts.total + page.notes.total, rows: [...page.notes.rows, ...page.facts.rows] };
    return h('div.stack',
      h('div', h('h1', h('bdi', nameOf(page))), h('p.line', h('span.tag', kind), page.obsolete && h('span.tag.warning', 'obsolete'), h('code.muted', page.iri))),
      h('div.columns',
        h('div.stack',
          (stated.total > 0 || kind === 'individual') && section('Stated', stated.total ? facts(stated) : nothing('Nothing but its name.')),
          section(kind === 'class' ? 'Proved superclasses' : 'Proved', answers(page, signal)),
          kind === 'class' && [section('Subclasses', classTree(iri, signal)), members(iri, signal)],
          page.axioms.total > 0 && section('Axioms', axioms(page.axioms.rows), rest(page.axioms))),
        h('div.stack', h('section.card.guesses', h('h2', 'Suggested'), guesses),
          section('Similar', later(get('similar', { kind, iri }, signal), list => lookalikes(kind, list), 'Comparing…')))));
  }
  return { title: kind, content: later(ask(), show, 'Reasoning…'), keys: { u: undo } };
}

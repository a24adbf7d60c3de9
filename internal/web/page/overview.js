import { get, later } from './api.js';
import { count, fill, h, number, route } from './dom.js';
import { axioms, clash, disclosure, growing, link, meter, nothing, proofTag, rest, section, values } from './parts.js';
import { status, watchPart } from './status.js';
import { classTree } from './tree.js';

const percent = share => (share == null ? '–' : `${Math.round(100 * share)}%`);

function tile(q) {
  const decided = q.accepted + q.rejected;
  return h('a.card.tile', { href: route(q.queue) }, h('span', q.title),
    h('span', h('strong', q.round ? number(q.open) : '…'), q.round ? ' to review' : ' learning'), meter(decided / (decided + q.open || 1)),
    h('span.muted', `${number(q.accepted)} accepted, ${number(q.rejected)} rejected${q.stale ? `, ${number(q.stale)} stale` : ''}`));
}

function counts({ counts: c, profiles }) {
  return [
    count(c.classes, 'class', 'classes'), count(c.individuals, 'individual'), count(c.object_properties + c.data_properties, 'property', 'properties'),
    count(c.logical_axioms, 'axiom'), `OWL 2 ${profiles.join(', ')}`,
  ].filter(text => !text.startsWith('0')).map(text => text.replace(' ', '\u00a0')).join(' · ');
}

const clashLine = (c, side, open) => disclosure(`clash ${c.number}`, h('span', c.assertions.map(a => a.text).join('; ')), () => clash(c, side), open);

function faults(o) {
  const few = 20;
  return [
    o.consistent && h('p', proofTag('consistent'), ' No assertions contradict each other', o.unsatisfiable.total ? '.' : ', and no class is empty.'),
    o.consistent === null && h('p.note', 'No contradiction was found, but consistency is not proved.'),
    o.undecided > 0 && h('p.note', `${count(o.undecided, 'answer')} stayed undecided.`),
    o.clashes.total > 0 && h('p', h('span.tag.warning', 'inconsistent'), ` ${count(o.clashes.total, 'clash', 'clashes')}. The assertions are set aside, and proofs come from the rest.`),
    o.clashes.rows.slice(0, few).map((c, i) => clashLine(c, undefined, i === 0)),
    o.clashes.total > few && h('p', h('a', { href: route('clashes') }, 'See all clashes')),
    o.empty.rows.map(e => disclosure(`empty ${e.class.iri}`, h('span', link(e.class, 'class'), ' can have no member'), () => axioms(e.proof))), rest(o.empty),
    o.unsatisfiable.total > o.empty.total && [
      h('p', 'Empty as a result:'), values(o.unsatisfiable.rows.filter(c => !o.empty.rows.some(e => e.class.iri === c.iri)), 'class'), rest(o.unsatisfiable)],
  ];
}

export function clashesView(_, { number: first = 1, side }, signal) {
  const skipped = Math.max(0, first - 1) || 0;
  const ask = offset => get('clashes', { side, offset: skipped + offset, limit: 50 }, signal).then(part => ({ ...part, total: part.total - skipped }));
  const show = part => h('section.card', skipped > 0 && h('p', h('a', { href: route('clashes', { side }) }, 'Start from the first')),
    part.total > 0 ? growing('clashes', h('div'), part, ask, c => clashLine(c, side, c.number === skipped + 1)) : nothing('None.'));
  return { title: 'Clashes', content: h('div.stack.narrow', h('h1', 'Clashes'), later(ask(0), show, 'Reasoning…')) };
}

/** Measures the first queue at once, and the others when they are opened. */
function qualities(signal) {
  const refusal = error => nothing(`This cannot be measured: ${error.message.split('\n').at(-1).split(': ').at(-1)}.`);
  const measured = ({ queue }) => later(get(`queues/${queue}/quality`, {}, signal).then(quality, refusal), content => content, 'Hiding what is known, to see how much comes back…');
  return status.queues.map((q, i) => disclosure(`quality ${q.queue}`, h('span', q.title), () => measured(q), i === 0));
}

function quality({ open, expected, damages }) {
  const test = report => [
    h('p', `With ${report.description}, `, report.suggested ? `${percent(report.precision)} of ${count(report.suggested, 'proposal')} were right, and they found ${percent(report.recall)} of what there was to find.` : 'nothing was proposed.'),
    report.bands.length > 0 && h('table', h('thead', h('tr', h('th', 'Confidence'), h('th.number', 'Proposals'), h('th', { colspan: 2 }, 'Right'))),
      h('tbody', report.bands.map(b => h('tr', h('td', `${Math.round(100 * b.from)}–${percent(b.to)}`), h('td.number', number(b.suggested)),
        h('td.wide', meter(b.precision)), h('td.number', percent(b.precision)))))),
  ];
  return [
    expected != null && h('p', `Of the ${count(open, 'open row')}, about `, h('strong', percent(expected)), ' should be right, if they fare as rows of the same confidence did in these tests.'),
    damages.map(test),
  ];
}

const files = o => [
  h('ul.pairs', o.documents.map(d => h('li', h('code', d.path), h('span.muted', d.imported ? `${d.syntax}, imported` : d.syntax)))),
  o.counts.unreviewed_guesses > 0 && h('p.note', `They hold ${count(o.counts.unreviewed_guesses, 'merged suggestion')} that nobody has reviewed.`),
  o.unused.map(u => disclosure(u.cause, h('span', `Not used: ${number(u.count)} × ${u.cause}`), () => axioms([u.first]))),
];

export function overview(_, __, signal) {
  const tiles = h('div.tiles', status.queues.map(tile));
  watchPart(() => status.queues, () => fill(tiles, status.queues.map(tile)), signal);
  const answer = get('overview', {}, signal);
  const details = o => h('div.columns',
    h('div.stack', section('Classes', classTree('', undefined, signal)),
      status.second && h('section.card', disclosure('second', h('strong', `Classes of ${status.second}`), () => classTree('', 'second', signal)))),
    h('div.stack', section('Contradictions', faults(o)), section('How good are the guesses here?', qualities(signal)), section('Files', files(o))));
  return {
    title: 'Overview',
    content: h('div.stack', h('div', h('h1', status.title), later(answer, o => nothing(counts(o)), ' ')), tiles, later(answer, details, 'Reasoning…')),
  };
}

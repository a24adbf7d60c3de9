import { get, later } from './api.js';
import { count, fill, h, number, route } from './dom.js';
import { axioms, clash, disclosure, link, meter, nothing, queues, rest, section } from './parts.js';
import { status, watchPart } from './status.js';
import { classTree } from './tree.js';

const percent = share => (share == null ? '–' : `${Math.round(100 * share)}%`);
const firstOpen = (details, i) => Object.assign(details, { open: i === 0 });

function tile(q) {
  const decided = q.accepted + q.rejected;
  return h('a.card.tile', { href: route(q.queue) }, h('span', queues[q.queue].title),
    h('span', h('strong', q.round ? number(q.open) : '…'), q.round ? ' to review' : ' learning'), meter(decided / (decided + q.open || 1)),
    h('span.muted', `${number(q.accepted)} accepted, ${number(q.rejected)} rejected${q.stale ? `, ${number(q.stale)} stale` : ''}`));
}

function counts({ counts: c, profiles }) {
  return [
    count(c.classes, 'class', 'classes'), count(c.individuals, 'individual'), count(c.object_properties + c.data_properties, 'property', 'properties'),
    count(c.logical_axioms, 'axiom'), `OWL 2 ${profiles.join(', ')}`,
  ].filter(text => !text.startsWith('0')).map(text => text.replace(' ', '\u00a0')).join(' · ');
}

function faults(o) {
  const summary = c => c.assertions.map(a => a.text).join('; ');
  return [
    o.clashes.total + o.empty.total === 0 && nothing(o.undecided ? 'None was found.' : 'No assertions contradict each other, and no class is empty.'),
    o.undecided > 0 && h('p.note', `${count(o.undecided, 'answer')} stayed undecided.`),
    o.clashes.total > 0 && h('p', `${count(o.clashes.total, 'clash', 'clashes')}. The assertions are set aside, and proofs come from the rest.`),
    o.clashes.rows.map(c => disclosure(h('span', summary(c)), () => clash(c))).map(firstOpen), rest(o.clashes),
    o.empty.rows.map(e => disclosure(h('span', link(e.class, 'class'), ' can have no member'), () => axioms(e.proof))), rest(o.empty),
  ];
}

const trials = {
  types: n => `With the types of ${count(n, 'individual')} hidden`,
  parents: n => `With a parent of ${count(n, 'class', 'classes')} hidden`,
  suspects: n => `With a wrong type planted on ${count(n, 'individual')}`,
};

/** Measures the first queue at once, and the others when they are opened. */
function qualities(signal) {
  // What follows the first clause of a refusal is advice for the command line.
  const refusal = error => nothing(`This cannot be measured: ${error.message.split(';')[0]}.`);
  const measured = ({ queue }) => later(get(`queues/${queue}/quality`, {}, signal).then(report => quality(queue, report), refusal),
    content => content, 'Hiding what is known, to see how much comes back…');
  return status.queues.filter(q => trials[q.queue]).map(q => disclosure(h('span', queues[q.queue].title), () => measured(q))).map(firstOpen);
}

function quality(queue, report) {
  const trial = trials[queue](report.hidden);
  if (!report.suggested) return nothing(`${trial}, nothing was proposed.`);
  return [
    h('p', `${trial}, `, h('strong', percent(report.precision)),
      ` of ${count(report.suggested, 'proposal')} were right, and they found `, h('strong', percent(report.recall)), ' of what there was to find.'),
    h('table', h('thead', h('tr', h('th', 'Confidence'), h('th.number', 'Proposals'), h('th', { colspan: 2 }, 'Right'))),
      h('tbody', report.bands.map(b => h('tr', h('td', `${Math.round(100 * b.from)}–${percent(b.to)}`), h('td.number', number(b.suggested)),
        h('td.wide', meter(b.precision)), h('td.number', percent(b.precision)))))),
  ];
}

const files = o => [
  h('ul.pairs', o.documents.map(d => h('li', h('code', d.path), h('span.muted', d.imported ? `${d.syntax}, imported` : d.syntax)))),
  o.counts.unreviewed_guesses > 0 && h('p.note', `They hold ${count(o.counts.unreviewed_guesses, 'merged suggestion')} that nobody has reviewed.`),
  o.unused.map(u => disclosure(h('span', `Not used: ${number(u.count)} × ${u.cause}`), () => axioms([u.first]))),
];

export function overview(_, __, signal) {
  const tiles = h('div.tiles', status.queues.map(tile));
  watchPart(() => status.queues, () => fill(tiles, status.queues.map(tile)), signal);
  const answer = get('overview', {}, signal);
  const details = o => h('div.columns', section('Classes', classTree('', signal)), h('div.stack',
    section('Contradictions', faults(o)),
    section('How good are the guesses here?', qualities(signal)),
    section('Files', files(o))));
  return {
    title: 'Overview',
    content: h('div.stack', h('div', h('h1', status.title), later(answer, o => nothing(counts(o)), ' ')), tiles, later(answer, details, 'Reasoning…')),
  };
}

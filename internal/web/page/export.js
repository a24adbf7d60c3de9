import { download } from './api.js';
import { count, fill, h, route, say, sentence } from './dom.js';
import { queues, section } from './parts.js';
import { queueStatus, status, watchPart } from './status.js';

const syntaxes = [['Turtle', '.ttl'], ['RDF/XML', '.owl'], ['Functional', '.ofn'], ['ROBOT template', '.robot.tsv']];

function offer(title, text, enabled, files) {
  const save = name => download(name).then(() => say(`Exported ${name}.`), error => say(sentence(error.message), true));
  return section(title, h('p', text), h('div.line', files.map(([label, name]) => h('button', { disabled: !enabled, title: name, onclick: () => save(name) }, label))));
}

function offers() {
  const [types = { accepted: 0 }, parents, suspects, matches] = Object.keys(queues).map(queueStatus);
  const added = [suspects && count(types.accepted, 'accepted type'), count(parents.accepted, 'accepted parent'), suspects?.accepted && 'and what replaces the wrong types'].filter(Boolean);
  const named = stem => syntaxes.map(([label, extension]) => [label, stem + extension]);
  return [
    status.queues.filter(q => q.stale).map(q => h('p.callout',
      h('a', { href: route(q.queue, { verdict: 'stale' }) }, `${queues[q.queue].title}: ${count(q.stale, 'stale decision')}`), ' will be left out.')),
    offer('Axioms to add',
      `${added.join(', ')}. Merge the file in Protégé or with “robot merge”.`,
      types.accepted + parents.accepted + (suspects?.accepted ?? 0) > 0, [...named('additions'), ...(parents.accepted ? [['Parents as OBO', 'parents.obo']] : [])]),
    suspects && offer('Axioms to remove', `${count(suspects.accepted, 'stated type')} found wrong, to delete from the ontology.`, suspects.accepted > 0, named('removals')),
    matches && offer('Mappings', `${count(matches.accepted, 'accepted match', 'accepted matches')}. SSSOM also holds the ${count(matches.rejected, 'rejected one')}, negated.`,
      matches.accepted + matches.rejected > 0, [['SSSOM', 'matches.sssom.tsv'], ['Alignment', 'matches.rdf'], ['Turtle', 'matches.ttl']]),
  ];
}

export function exportView(_, __, signal) {
  const list = h('div.stack', offers());
  watchPart(() => status.queues.map(q => [q.accepted, q.rejected, q.stale]), () => fill(list, offers()), signal);
  const intro = h('p.muted', 'Your ontology files are never changed. Every decision is kept in ', h('code', status.decisions), '.');
  return { title: 'Export', content: h('div.stack.narrow', h('div', h('h1', 'Export'), intro), list) };
}

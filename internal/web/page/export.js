import { download, faultNote, get, later, post } from './api.js';
import { count, fill, h, route, say, sentence } from './dom.js';
import { section } from './parts.js';
import { queueStatus, rowsVersion, status, watchPart } from './status.js';

const syntaxes = [['Turtle', '.ttl'], ['RDF/XML', '.owl'], ['Functional', '.ofn'], ['ROBOT template', '.robot.tsv']];

function offer(title, text, enabled, files) {
  const save = name => download(name).then(() => say(`Exported ${name}.`), error => say(sentence(error.message), true));
  return section(title, h('p', text), h('div.line', files.map(([label, name]) => h('button', { disabled: !enabled, title: name, onclick: () => save(name) }, label))));
}

/** The patch is shown before it can be applied, and the server applies no other. */
function applying() {
  const shown = h('div');
  const apply = patch => post('apply', { digest: patch.digest }).then(
    () => fill(shown, h('p.note', `Changed ${patch.files.join(', ')}. Start the server again to see what the files now prove.`)),
    error => fill(shown, faultNote(error)));
  const line = text => h({ '+': 'ins', '-': 'del' }[text[0]] ?? 'span', `${text}\n`);
  const show = patch => (patch.text
    ? [h('pre.patch', { tabindex: 0 }, patch.text.trimEnd().split('\n').map(line)), h('button.primary', { onclick: () => apply(patch) }, `Apply to ${count(patch.files.length, 'file')}`)]
    : h('p.note', 'The files have all that was accepted.'));
  return section('Write into your files', h('p', 'The accepted changes go into the ontology’s own files, in their style. No other line changes.'),
    h('div.line', h('button', { onclick: () => fill(shown, later(get('patch'), show)) }, 'Show the patch')), shown);
}

function offers() {
  const matches = status.queues.find(q => q.predicates);
  const [adding, removing] = [false, true].map(removes => status.queues.filter(q => q.removes === removes && !q.predicates));
  const some = queues => queues.some(q => q.accepted > 0);
  const counted = queues => queues.filter((q, i) => q.accepted || !some(queues) && i === 0).map(q => count(q.accepted, `accepted ${q.noun.replace(/^missing /, '')}`)).join(', ');
  const named = stem => syntaxes.map(([label, extension]) => [label, stem + extension]);
  return [
    status.queues.filter(q => q.stale).map(q => h('p.callout',
      h('a', { href: route(q.queue, { verdict: 'stale' }) }, `${q.title}: ${count(q.stale, 'stale decision')}`), ' will be left out.')),
    offer('Axioms to add', `${counted(adding)}${some(removing) ? ', and what replaces the wrong statements' : ''}. What your files already have is left out. Merge the file in Protégé or with “robot merge”.`,
      some(adding) || some(removing), [...named('additions'), ...(queueStatus('parents')?.accepted ? [['Parents as OBO', 'parents.obo']] : []),
        ...(queueStatus('axioms')?.accepted ? [['Axioms as SHACL', 'axioms.shacl.ttl']] : [])]),
    removing.length > 0 && offer('Axioms to remove', `${counted(removing)}, to delete from the ontology.`, some(removing), named('removals')),
    offer('For a triple store', 'All accepted additions and removals as one SPARQL Update.', some(adding) || some(removing), [['SPARQL Update', 'changes.ru']]),
    matches && offer('Mappings', `${count(matches.accepted, 'accepted match', 'accepted matches')}. SSSOM also holds the ${count(matches.rejected, 'rejected one')}, negated.`,
      matches.accepted + matches.rejected > 0, [['SSSOM', 'matches.sssom.tsv'], ['Alignment', 'matches.rdf'], ['Turtle', 'matches.ttl']]),
  ];
}

export function exportView(_, __, signal) {
  const list = h('div.stack', offers());
  watchPart(rowsVersion, () => fill(list, offers()), signal);
  const intro = h('p.muted', 'Every decision is kept in ', h('code', status.decisions), '.');
  return { title: 'Export', content: h('div.stack.narrow', h('div', h('h1', 'Export'), intro), applying(), list) };
}

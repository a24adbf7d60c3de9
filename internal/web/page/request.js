// A term that the ontology lacks: where it probably belongs, and the decision to add it there.
import { later, post } from './api.js';
import { decide, undo } from './decide.js';
import { confidence, fill, h } from './dom.js';
import { claim, guessTag, link, nothing, section, verdictTag } from './parts.js';
import { once, refusals } from './verdict.js';

export function requestView() {
  const fields = Object.fromEntries(['name', 'id', 'definition', 'synonyms'].map(id => [id, h('input', { id, type: 'text', required: id === 'name' })]));
  fields.id.placeholder = 'such as GO:0000001; needed to add the term';
  fields.synonyms.placeholder = 'one | another';
  const [answer, alert, added] = [h('div'), h('div', { role: 'alert' }), h('ul.plain')];

  function offer(placement, hasID) {
    const choice = (guess, checked) => ({ guess, box: h('input', { type: 'checkbox', checked }) });
    const parents = (placement.parents ?? []).map((guess, i) => choice(guess, i === 0));
    const relationships = (placement.relationships ?? []).map(guess => choice(guess, false));
    const definitions = placement.definition ? [choice(placement.definition, false)] : [];
    const list = (title, choices) => choices.length > 0 && section(title, h('ul.plain', choices.map(({ guess, box }) =>
      h('li', h('label', box, ' ', guess.axiom ? guess.object.label : link(guess.object, 'class'), ' ', guessTag(confidence(guess.confidence))), h('p.muted', guess.reason)))));
    async function accept() {
      const chosen = [...parents, ...relationships, ...definitions].filter(c => c.box.checked).map(c => c.guess);
      if (!parents.some(c => c.box.checked)) return fill(alert, h('p.note.bad', 'Choose a parent.'));
      const change = [...chosen.map(guess => placement.axioms[guess.object.iri]), placement.naming].join(' ');
      const outcome = await decide(chosen.slice(0, 1), 'accepted', { own: true, change });
      fill(alert, refusals(outcome));
      added.prepend(...outcome.saved.map(row => h('li', verdictTag(row), ' ', claim(row))));
      return outcome.saved.length && fill(answer);
    }
    return h('div.stack',
      placement.existing && h('p.callout', 'It may be there already: see ', link(placement.existing, 'class'), '.'),
      list('Parents', parents) || nothing('No parent was found.'), list('Relationships', relationships), list('Logical definition', definitions),
      hasID ? h('div.line', once('button.primary', {}, accept, 'Add the term')) : nothing('Give it an id to add it.'));
  }
  function onsubmit(event) {
    event.preventDefault();
    const [name, id, definition, synonyms] = Object.values(fields).map(input => input.value.trim());
    fill(alert);
    fill(answer, later(post('place', { name, id, definition, synonyms: synonyms.split('|') }), placement => offer(placement, id !== '')));
  }
  async function undoLast() {
    const outcome = await undo();
    fill(alert, refusals(outcome));
    if (outcome.saved.length) added.firstChild?.remove();
  }

  const labelled = Object.entries(fields).map(([id, input]) => [h('label', { for: id }, id[0].toUpperCase() + id.slice(1)), input]);
  const form = h('form.card.form', { onsubmit, oninput: () => fill(answer) }, labelled, h('span'),
    h('div.line', h('button.primary', 'Find its place'), once('button.quiet', { type: 'button' }, undoLast, 'Undo')));
  return {
    title: 'Place a new term', keys: { u: undoLast }, focus: fields.name,
    content: h('div.stack.narrow', h('div', h('h1', 'Place a new term'), nothing('A definition and synonyms make the guess better.')), form, answer, alert, added),
  };
}

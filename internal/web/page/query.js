// The query box.
import { faultNote, get, later, latest } from './api.js';
import { combobox } from './combobox.js';
import { fill, h, number, route, sentence } from './dom.js';
import { proof } from './entity.js';
import { confidenceTag, disclosure, growing, guessTag, link, nothing, proofTag, refutedTag } from './parts.js';

/** Shows an expression with the word at a fault underlined. */
function fault(expression, error) {
  const characters = [...expression];
  const [, word, after] = characters.slice(error.column - 1).join('').match(/^('[^']*'?|[^\s()]+|.?)(.*)$/s);
  return h('div.callout', h('code', characters.slice(0, error.column - 1).join(''), h('mark', word || '\u00a0…'), after), h('p', sentence(error.message)));
}

async function results(q, signal) {
  const asker = (basis, answer) => offset => get('query', { q, basis, answer, offset, limit: 25 }, signal);
  const provedRow = tag => e => disclosure([h('span.grow', link(e, 'individual')), tag()], () => proof('individual', e.iri, q, signal));
  const guessRow = e => disclosure([h('span.grow', link(e, 'individual')), confidenceTag(e.confidence)], () => h('p', e.reason));
  const list = (part, ask, row) => (part.total ? growing(h('div'), part, ask, row) : nothing('None.'));
  const proved = (title, tag, part, ask, row) => h('section.card', h('h2.spread', title, tag(`${number(part.total)} proved`)), list(part, ask, row));
  const guessed = (title, first, ask) => h('section.card.guesses', later(first,
    part => [h('h2.spread', title, guessTag(`${number(part.total)} suggested`)), list(part, ask, guessRow)], 'Learning from the proved answers…'));

  const [yes, no, undecided] = ['yes', 'no', 'undecided'].map(answer => asker('proved', answer));
  const [members, others, open] = [await yes(0), await no(0), await undecided(0)];
  const [likely, unlikely] = ['yes', 'no'].map(answer => asker('suggested', answer));
  const firstLikely = likely(0);
  return h('div.stack',
    h('div.columns', proved('Members', proofTag, members, yes, provedRow(() => proofTag('yes'))), guessed('Probably members', firstLikely, likely)),
    h('div.columns', proved('Not members', refutedTag, others, no, provedRow(() => refutedTag('no'))), guessed('Probably not', firstLikely.then(() => unlikely(0)), unlikely)),
    open.total > 0 && h('section.card', h('h2', 'Undecided'), list(open, undecided, e => h('p', link(e, 'individual')))));
}

export function queryView(_, { q = '' }, signal) {
  const fresh = latest(signal);
  const input = h('input', { id: 'expression', type: 'text', value: q, 'aria-label': 'Class expression', 'aria-describedby': 'query-hint query-fault' });
  const problem = h('div', { id: 'query-fault', role: 'alert' });
  const output = h('div');
  const form = h('form.ask', { onsubmit: run }, h('div.grow', input), h('button.primary', 'Ask'));
  const complete = (typed, { text, kind }) => ({
    content: [h('code', text), h('span.kind', kind ?? 'keyword')],
    pick() {
      input.setRangeText(`${text} `, input.selectionStart - typed.length, input.selectionStart, 'end');
      input.dispatchEvent(new Event('input'));
    },
  });
  const close = combobox(input, {
    signal,
    ask: () => ['complete', { q: input.value.slice(0, input.selectionStart) }],
    options: c => c.options.map(option => complete(c.typed, option)),
  });

  async function run(event) {
    event?.preventDefault();
    close();
    const expression = input.value;
    if (!expression.trim()) return;
    history.replaceState(null, '', route('query', { q: expression }));
    input.ariaInvalid = false;
    fill(problem);
    fill(output, h('p.waiting', 'Reasoning…'));
    try {
      fill(output, await results(expression, fresh()));
    } catch (error) {
      if (error.name === 'AbortError') return;
      input.ariaInvalid = true;
      fill(output);
      fill(problem, error.column ? fault(expression, error) : faultNote(error));
    }
  }

  run();
  const hint = h('p.muted', { id: 'query-hint' }, 'A class expression in the Manchester syntax: names with ', h('code', 'and'), ', ', h('code', 'or'), ', ',
    h('code', 'not'), ', ', h('code', 'some'), ', ', h('code', 'only'), ', ', h('code', 'value'), ' or ', h('code', 'min 2'), '. ', h('kbd', 'Tab'), ' completes a name.');
  return { title: 'Query', content: h('div.stack', h('div', h('h1', 'Who is in a class?'), hint), h('div', form, problem), output), focus: input };
}

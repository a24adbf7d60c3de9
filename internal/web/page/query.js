// The query box.
import { faultNote, get, later } from './api.js';
import { combobox } from './combobox.js';
import { fill, h, number, route, sentence } from './dom.js';
import { proof } from './entity.js';
import { confidenceTag, disclosure, growing, guessTag, idTag, link, nothing, proofTag, refutedTag } from './parts.js';

/** Shows an expression with the word at a fault underlined. */
function fault(expression, error) {
  const characters = [...expression];
  const [, word, after] = characters.slice(error.column - 1).join('').match(/^('[^']*'?|[^\s()]+|.?)(.*)$/s);
  return h('div.callout', h('code', characters.slice(0, error.column - 1).join(''), h('mark', word || '\u00a0…'), after), h('p', sentence(error.message)));
}

async function results(q, signal) {
  const asker = (basis, answer) => offset => get('query', { q, basis, answer, offset, limit: 25 }, signal);
  const name = e => h('span.grow', link(e, 'individual'), idTag(e));
  const provedRow = tag => e => disclosure(e.iri, [name(e), tag()], () => proof({ kind: 'individual', iri: e.iri }, q, signal));
  const guessRow = e => disclosure(e.iri, [name(e), confidenceTag(e)], () => h('p', e.reason));
  const list = (title, part, ask, row) => (part.total ? growing(title, h('div'), part, ask, row) : nothing('None.'));
  const proved = (title, tag, part, ask, row) => h('section.card', h('h2.spread', title, tag(`${number(part.total)} proved`)), list(title, part, ask, row));
  const guessed = (title, first, ask) => h('section.card.guesses', later(first,
    part => [h('h2.spread', title, guessTag(`${number(part.total)} suggested`)), list(title, part, ask, guessRow)], 'Learning from the proved answers…'));

  const [yes, no, undecided] = ['yes', 'no', 'undecided'].map(answer => asker('proved', answer));
  const [members, others, open] = [await yes(0), await no(0), await undecided(0)];
  const [likely, unlikely] = ['yes', 'no'].map(answer => asker('suggested', answer));
  const firstLikely = likely(0);
  return h('div.stack',
    h('div.columns', proved('Members', proofTag, members, yes, provedRow(() => proofTag('yes'))), guessed('Probably members', firstLikely, likely)),
    h('div.columns', proved('Not members', refutedTag, others, no, provedRow(() => refutedTag('no'))), guessed('Probably not', firstLikely.then(() => unlikely(0)), unlikely)),
    open.total > 0 && h('section.card', h('h2', 'Undecided'), list('undecided', open, undecided, e => h('p', link(e, 'individual')))));
}

export function queryView(_, { q = '' }, signal) {
  const input = h('input', { id: 'expression', type: 'text', value: q, 'aria-label': 'Class expression', 'aria-describedby': 'query-hint query-fault' });
  const problem = h('div', { id: 'query-fault', role: 'alert' });
  const output = h('div');
  const submit = h('button.primary', 'Ask');
  const form = h('form.ask', { onsubmit: ask }, h('div.grow', input), submit);

  /** An option replaces the whole word at the caret, in the text that it was offered for. */
  async function options(own) {
    const [before, after] = [input.value.slice(0, input.selectionStart), input.value.slice(input.selectionStart)];
    const { typed, options: offered } = await get('complete', { q: before }, own);
    const open = typed.startsWith("'") && !/.'$/.test(typed);
    const tail = typed ? after.match(open ? /^([^']*')?/ : /^[^\s(){}[\],']*/)[0] : '';
    return offered.map(({ text, kind }) => ({
      content: [h('code', text), h('span.kind', kind ?? 'keyword')],
      whole: text === typed + tail,
      pick() {
        if (input.value !== before + after) return;
        const end = before.length + tail.length;
        input.setRangeText(`${text} `, before.length - typed.length, input.value[end] === ' ' ? end + 1 : end, 'end');
        input.dispatchEvent(new Event('input'));
      },
    }));
  }
  const box = combobox(input, { signal, ask: options });

  // Tab completes a word that has been begun. Otherwise it leaves the field, as anywhere.
  input.addEventListener('keydown', async event => {
    if (event.key !== 'Tab' || event.shiftKey || event.defaultPrevented || !/[^\s(){}[\],]$/.test(input.value.slice(0, input.selectionStart))) return;
    event.preventDefault();
    box.offer();
    const option = await box.chosen();
    if (option && !option.whole) box.take(option);
    else submit.focus();
  });

  /** Each query is an entry of the history, so Back leads to the one before. */
  function ask(event) {
    event.preventDefault();
    box.close();
    if (input.value === q) run();
    else if (input.value.trim()) location.hash = route('query', { q: input.value });
  }

  async function run() {
    input.ariaInvalid = false;
    fill(problem);
    fill(output, h('p.waiting', 'Reasoning…'));
    try {
      fill(output, await results(q, signal));
    } catch (error) {
      if (error.name === 'AbortError') return;
      input.ariaInvalid = true;
      fill(output);
      fill(problem, error.column ? fault(q, error) : faultNote(error));
    }
  }

  if (q.trim()) run();
  input.setSelectionRange(q.length, q.length);
  const hint = h('p.muted', { id: 'query-hint' }, 'A class expression in the Manchester syntax: names with ', h('code', 'and'), ', ', h('code', 'or'), ', ',
    h('code', 'not'), ', ', h('code', 'some'), ', ', h('code', 'only'), ', ', h('code', 'value'), ' or ', h('code', 'min 2'), '. ', h('kbd', 'Tab'), ' completes a name that you have begun.');
  return { title: 'Query', content: h('div.stack', h('div', h('h1', 'Who is in a class?'), hint), h('div', form, problem), output), focus: input };
}

// Decisions go to the server one after another, in the order in which they were made.
import { post } from './api.js';
import { count, say, sentence } from './dom.js';
import { claim } from './parts.js';
import { poll } from './status.js';

const keyOf = p => ({ queue: p.queue, subject: p.subject.iri, object: p.object.iri });
export const idOf = p => JSON.stringify(keyOf(p));

/** Sends "outcome" events whose detail is { asked, saved, refused, error, undone }. */
export const outcomes = new EventTarget();

const history = []; // for each decision, its proposals as they were before
let last = Promise.resolve();
let unconfirmed = 0;

addEventListener('beforeunload', event => unconfirmed > 0 && event.preventDefault());

function inTurn(step) {
  unconfirmed++;
  last = last.then(step).catch(reportError).then(() => --unconfirmed === 0 && void poll());
}

async function save(asked, verdict, removeOnly, undone) {
  const outcome = await post('decisions', { verdict, removeOnly, proposals: asked.map(keyOf) })
    .catch(error => ({ saved: [], refused: [], error }));
  const { saved, refused, error } = outcome;
  const what = rows => (rows.length === 1 ? claim(rows[0]).textContent : count(rows.length, 'proposal'));
  const done = undone ? 'Undone' : { accepted: 'Accepted', rejected: 'Rejected', open: 'Open again' }[verdict];
  if (error) say(`Not confirmed: ${what(asked)}. ${sentence(error.message)}`, true);
  else if (refused.length) say(`Refused: ${what(refused)}.${saved.length ? ` Saved: ${what(saved)}.` : ''}`, true);
  else say(`${done} and saved: ${what(saved)}.`);
  outcomes.dispatchEvent(new CustomEvent('outcome', { detail: { ...outcome, asked, undone } }));
  return outcome;
}

export function decide(proposals, verdict, removeOnly = false) {
  inTurn(async () => {
    const before = proposals.map(p => ({ ...p }));
    const saved = new Set((await save(proposals, verdict, removeOnly)).saved.map(idOf));
    if (saved.size) history.push(before.filter(p => saved.has(idOf(p))));
  });
}

export function undo() {
  inTurn(async () => {
    const before = history.pop();
    if (!before) return say('Nothing to undo since the page was opened. Among the decided rows, O opens one again.');
    for (const same of Map.groupBy(before, p => `${p.verdict} ${!p.instead}`).values()) {
      const { error } = await save(same, same[0].verdict, !same[0].instead, true);
      if (error) return history.push(before);
    }
  });
}

// Decisions go to the server one after another. Each names the version of the row that was shown, so that the server
// can refuse it if another tab was quicker. The page keeps no verdicts of its own.
import { post } from './api.js';
import { count, say, sentence } from './dom.js';
import { claim, idOf, keyOf } from './parts.js';
import { recall, remember } from './place.js';
import { announce } from './status.js';

let last = Promise.resolve();
let unconfirmed = 0;

addEventListener('beforeunload', event => unconfirmed > 0 && event.preventDefault());

function inTurn(step) {
  unconfirmed++;
  const result = last.then(step).finally(() => unconfirmed--);
  last = result.catch(reportError);
  return result;
}

/** The decisions of this tab, oldest first, each as the choice that undoes it. */
function setUndos(undos) {
  while (!remember('undos', undos) && undos.length > 0) undos.shift();
}

const what = rows => (rows.length === 1 ? claim(rows[0]).textContent : count(rows.length, 'proposal'));

async function send(choice, done) {
  const outcome = await post('decisions', choice).catch(error => ({ saved: [], refused: [], error }));
  const { saved, refused, error } = outcome;
  if (error) say(`${failure(error)}. ${sentence(error.message)}`, true);
  else if (refused.length) say(`Refused: ${what(refused)}.${saved.length ? ` Saved: ${what(saved)}.` : ''}`, true);
  else say(`${done} and saved: ${what(saved)}.`);
  await announce();
  return outcome;
}

/** Without an answer, the decision may or may not be on disk. */
export const failure = error => (error.unanswered ? 'Not confirmed' : 'Not saved');

/** Gives rows a verdict. The options are further fields of the choice. It returns { saved, refused, error }. */
export const decide = (rows, verdict, options = {}) => inTurn(async () => {
  const choice = { verdict, proposals: rows.map(keyOf), ...(!options.own && { seen: rows.map(row => row.version) }), ...options };
  const outcome = await send(choice, { accepted: 'Accepted', rejected: 'Rejected', open: 'Open again' }[verdict]);
  if (outcome.saved.some((row, i) => row.version !== outcome.before[i])) {
    setUndos([...recall('undos') ?? [], { proposals: outcome.saved.map(keyOf), seen: outcome.saved.map(row => row.version), restore: outcome.before }]);
  }
  return outcome;
});

export const undo = () => inTurn(async () => {
  const undos = recall('undos') ?? [];
  const choice = undos.pop();
  if (!choice) {
    say('This tab has nothing to undo. Among the decided rows, O opens one again.');
    return { saved: [], refused: [] };
  }
  const outcome = await send(choice, 'Undone');
  // A restored decision has a new version, which an earlier undo must now expect.
  const restored = new Map(choice.proposals.map((key, i) => [JSON.stringify(key), choice.restore[i]]));
  const versions = new Map(outcome.saved.map(row => [`${idOf(row)} ${restored.get(idOf(row))}`, row.version]));
  for (const earlier of undos) earlier.seen = earlier.seen.map((seen, i) => versions.get(`${JSON.stringify(earlier.proposals[i])} ${seen}`) ?? seen);
  if (!outcome.error) setUndos(undos);
  return outcome;
});

// The server's status, which the frame and the views follow.
import { get } from './api.js';

const changes = new EventTarget();
const otherTabs = new BroadcastChannel('decisions');
let timer;
let polls = 0;

export let status = null;

/** Why the server cannot be reached, or ''. */
export let trouble = '';

export function watch(listener, signal) {
  changes.addEventListener('change', listener, { signal });
}

/** Calls the listener whenever some part of the status has changed. */
export function watchPart(part, listener, signal) {
  let seen = JSON.stringify(part());
  watch(() => {
    const now = JSON.stringify(part());
    if (now !== seen) listener();
    seen = now;
  }, signal);
}

export async function poll() {
  clearTimeout(timer);
  const own = ++polls;
  const answer = await get('status').catch(error => error);
  if (own !== polls) return;
  trouble = answer instanceof Error ? answer.message : '';
  if (!trouble) status = answer;
  changes.dispatchEvent(new Event('change'));
  timer = setTimeout(poll, status?.work.length || status?.queues.some(queue => queue.learning) ? 300 : 1500);
}

/** Makes all tabs look at the status now. */
export function announce() {
  otherTabs.postMessage('changed');
  return poll();
}
otherTabs.onmessage = poll;

export const queueStatus = name => status.queues.find(queue => queue.queue === name);

/** Changes whenever the rows of some queue may have. */
export const rowsVersion = () => [status.revision, status.queues.map(q => [q.round, q.open, q.accepted, q.rejected, q.stale])];

import { fill, h, sentence, withQuery } from './dom.js';

/** Takes the token out of the address, so that it is not copied with a link. Other tabs of this server share it. */
export function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token) {
    localStorage.setItem('token', token);
    history.replaceState(null, '', '#/');
  }
}

async function send(path, options = {}) {
  const token = localStorage.getItem('token');
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(error => {
    throw error.name === 'AbortError' ? error : Object.assign(new Error('the server does not answer'), { unanswered: true });
  });
  if (response.ok) return response;
  const fault = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(fault.error), { column: fault.column });
}

export const pause = milliseconds => new Promise(resume => setTimeout(resume, milliseconds));

/** Asks until the answer has been worked out. */
export async function get(path, parameters, signal) {
  for (let wait = 50; ; wait = Math.min(2 * wait, 500)) {
    const response = await send(withQuery(path, parameters), { signal });
    const answer = await response.json();
    if (response.status !== 202) return answer;
    await pause(wait);
  }
}

export async function post(path, body = {}) {
  const response = await send(path, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) });
  return response.json();
}

export async function download(name) {
  const href = URL.createObjectURL(await (await send(`exports/${name}`)).blob());
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const faultNote = error => error.name !== 'AbortError' && h('p.note.bad', { role: 'alert' }, sentence(error.message));

/** Returns an element that shows an answer once it has come. */
export function later(answer, show, waiting = 'Working…') {
  const element = h('div', { 'aria-busy': 'true' }, h('p.waiting', waiting));
  answer.then(show).catch(faultNote).then(content => fill(element, content).removeAttribute('aria-busy'));
  return element;
}

/** Returns a function that gives a fresh signal, and aborts the one before. */
export function latest(outer) {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return outer ? AbortSignal.any([outer, controller.signal]) : controller.signal;
  };
}

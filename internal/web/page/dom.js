// Elements are built from nodes and text only, so nothing from an ontology is ever parsed as markup.

/** Makes an element from "tag.class.class", an optional object of attributes and listeners, and children. */
export function h(shape, ...children) {
  const [tag, ...classes] = shape.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children. Lists are flattened, and false, null and undefined are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child !== false && child != null));
  return element;
}

export const number = n => n.toLocaleString('en');
export const count = (n, one, many = one + 's') => `${number(n)} ${n === 1 ? one : many}`;
export const sentence = text => text.charAt(0).toUpperCase() + text.slice(1).replace(/[^.…]$/, '$&.');

/** A guess never reads as certain. */
export const confidence = p => `${Math.min(99, Math.round(100 * p))}%`;

const pairs = parameters => new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== '' && value != null));

/** Joins a path and the parameters that have a value. */
export const withQuery = (path, parameters = {}) => (pairs(parameters).size ? `${path}?${pairs(parameters)}` : path);

export const route = (view, parameters) => withQuery(`#/${view}`, parameters);

/** Tells what has just happened, to screen readers too. */
export function say(message, bad = false) {
  fill(document.getElementById('said'), h(bad ? 'span.bad' : 'span', message));
}

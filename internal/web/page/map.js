// The map of the embedding, on a canvas. Groups differ in shape as well as in colour.
import { get, later } from './api.js';
import { count, fill, h, number, route } from './dom.js';
import { guessTag, nameOf, nothing } from './parts.js';

const colours = ['#2a8f86', '#d2772a', '#5b7fd6', '#c4548f', '#7fa030', '#9068c8', '#2f9fc9', '#c9a020', '#8b9099'];
const [corners, glyphs] = [[12, 4, 3, 4], ['●', '■', '▲', '◆']];
const turns = [0, Math.PI / 4, -Math.PI / 2, 0];
const others = colours.length - 1;

function trace(pen, x, y, radius, shape) {
  const size = shape ? 1.25 * radius : radius;
  for (let i = 0; i <= corners[shape]; i++) {
    const angle = turns[shape] + 2 * Math.PI * i / corners[shape];
    pen[i ? 'lineTo' : 'moveTo'](x + size * Math.cos(angle), y + size * Math.sin(angle));
  }
}

/** Scales the places into a unit square around the origin, and returns their groups, the largest first. */
function prepare(places) {
  for (const axis of ['x', 'y']) {
    const values = places.map(p => p[axis]).sort((a, b) => a - b);
    const [low, high] = [values[0], values.at(-1)];
    for (const p of places) p[axis] = (p[axis] - (low + high) / 2) / (high - low || 1);
  }
  const groups = [...Map.groupBy(places, p => p.group)].sort(([a, x], [b, y]) => !a - !b || y.length - x.length);
  const named = groups.filter(([name], i) => name && i < others).map(([name, members], style) => ({ name, members, style }));
  const remaining = groups.slice(named.length).flatMap(([, members]) => members);
  return remaining.length ? [...named, { name: 'Others', members: remaining, style: others }] : named;
}

function chart(places, kind, keys, signal) {
  const groups = prepare(places);
  const canvas = h('canvas', { tabindex: 0, role: 'img', 'aria-label': `Map of ${number(places.length)} items. Arrow keys move it, + and - zoom, and n and p go through the items.` });
  const tip = h('div.tip', { role: 'status' });
  const pen = canvas.getContext('2d');
  const home = { x: 0, y: 0, zoom: 1 };
  const view = { ...home };
  let [width, height, hovered, frame, drag] = [0, 0, null, 0, null];
  const span = () => [0.84 * width * view.zoom, 0.86 * height * view.zoom];
  const screen = p => [width / 2 + (p.x - view.x) * 0.84 * width * view.zoom, height / 2 + (p.y - view.y) * 0.86 * height * view.zoom];
  const redraw = () => { frame ||= requestAnimationFrame(draw); };

  function draw() {
    frame = 0;
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const radius = Math.max(1.5, Math.min(5, 110 * view.zoom ** 0.5 / places.length ** 0.5));
    const visible = [];
    for (const { members, style } of groups.toReversed()) {
      pen.fillStyle = colours[style];
      for (const p of members) {
        const [x, y] = screen(p);
        if (x < 0 || y < 0 || x > width || y > height) continue;
        visible.push([p, x, y]);
        pen.beginPath();
        trace(pen, x, y, radius, style % glyphs.length);
        pen.fill();
      }
    }
    const look = getComputedStyle(canvas);
    Object.assign(pen, { strokeStyle: look.color, fillStyle: look.color, font: `12px ${look.fontFamily}`, textBaseline: 'middle' });
    for (const [p, x, y] of visible.filter(([p]) => p.proposed || p === hovered)) {
      pen.setLineDash(p === hovered ? [] : [3, 2]);
      pen.beginPath();
      pen.arc(x, y, Math.max(6, 1.9 * radius), 0, 2 * Math.PI);
      pen.stroke();
    }
    if (visible.length <= 400) label(visible, radius);
  }

  /** Names the places whose name covers no other name or place. */
  function label(visible, radius) {
    const taken = visible.map(([, x, y]) => [x - radius, y, x + radius, radius]);
    for (const [p, x, y] of visible.toSorted(([a], [b]) => !a.proposed - !b.proposed)) {
      const length = pen.measureText(nameOf(p)).width;
      const free = left => left > 0 && left + length < width && !taken.some(([a, at, b, half]) => left < b && left + length > a && Math.abs(at - y) < half + 6);
      const left = [x + 2 * radius + 2, x - 2 * radius - 2 - length].find(free);
      if (left === undefined) continue;
      taken.push([left - 3, y, left + length + 3, 7]);
      pen.fillText(nameOf(p), left, y);
    }
  }

  function hover(place) {
    if (place !== hovered) redraw();
    hovered = place;
    canvas.classList.toggle('pointing', !!place);
    fill(tip, place && [h('strong', nameOf(place)), place.group && h('span.muted', place.group), place.proposed && guessTag('has a proposal')]);
    if (!place) return;
    const [x, y] = screen(place);
    tip.style.left = `${Math.max(4, Math.min(x + 12, width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.min(y + 12, height - tip.offsetHeight - 4)}px`;
  }

  function nearest({ offsetX, offsetY }) {
    let [best, least] = [null, 14];
    for (const p of places) {
      const [x, y] = screen(p);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < least) [best, least] = [p, distance];
    }
    return best;
  }

  function move(dx, dy) {
    Object.assign(view, { x: view.x + dx / span()[0], y: view.y + dy / span()[1] });
    hover(null);
    redraw();
  }

  function zoom(factor, x = width / 2, y = height / 2) {
    move(x - width / 2, y - height / 2);
    view.zoom = Math.max(0.5, Math.min(500, view.zoom * factor));
    move(width / 2 - x, height / 2 - y);
  }

  function visit(step) {
    const all = groups.flatMap(g => g.members);
    const place = all.at((hovered ? all.indexOf(hovered) + step : Math.min(step, 0)) % all.length);
    if (view.zoom > 1) Object.assign(view, { x: place.x, y: place.y });
    hover(place);
  }

  const open = place => { if (place) location.hash = route(kind, { iri: place.iri }); };
  const listeners = {
    wheel(event) {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), event.offsetX, event.offsetY);
    },
    pointerdown(event) {
      canvas.setPointerCapture(event.pointerId);
      drag = { x: event.offsetX, y: event.offsetY, distance: 0 };
    },
    pointermove(event) {
      if (!drag) return hover(nearest(event));
      const [dx, dy] = [drag.x - event.offsetX, drag.y - event.offsetY];
      drag = { x: event.offsetX, y: event.offsetY, distance: drag.distance + Math.hypot(dx, dy) };
      move(dx, dy);
    },
    pointerup(event) {
      if (drag?.distance < 4) open(nearest(event));
      drag = null;
    },
    pointercancel: () => { drag = null; },
    pointerleave: () => hover(null),
  };
  for (const [name, listener] of Object.entries(listeners)) canvas.addEventListener(name, listener, { passive: false });
  Object.assign(keys, {
    '+': () => zoom(1.5), '=': () => zoom(1.5), '-': () => zoom(1 / 1.5), n: () => visit(1), p: () => visit(-1), Enter: () => open(hovered),
    ArrowLeft: () => move(-60, 0), ArrowRight: () => move(60, 0), ArrowUp: () => move(0, -60), ArrowDown: () => move(0, 60),
    0() {
      Object.assign(view, home);
      move(0, 0);
    },
  });
  const observer = new ResizeObserver(redraw);
  observer.observe(canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw, { signal });

  const key = ({ name, members, style }) => {
    const glyph = h('span', { 'aria-hidden': 'true' }, glyphs[style % glyphs.length]);
    glyph.style.color = colours[style];
    return h('span', glyph, ` ${name} `, h('span.muted', number(members.length)));
  };
  const button = (text, name, pressed) => h('button', { 'aria-label': name, onclick: keys[pressed] }, text);
  return [
    h('div.card.chart', canvas, tip),
    h('div.spread',
      h('p.legend.grow', groups.map(key), places.some(p => p.proposed) && h('span', h('span.ring'), ` ${count(places.filter(p => p.proposed).length, 'has', 'have')} a proposal`)),
      h('div.segments', button('+', 'Zoom in', '+'), button('−', 'Zoom out', '-'), button('Fit', 'Fit', 0))),
  ];
}

export function mapView(_, parameters, signal) {
  const keys = {};
  const content = later(get('overview', {}, signal), ({ counts }) => {
    const kind = parameters.kind ?? (counts.individuals > 1 && 10 * counts.individuals >= counts.classes ? 'individual' : 'class');
    const choice = (value, text) => h('button', { 'aria-pressed': String(value === kind), onclick: () => { location.hash = route('map', { kind: value }); } }, text);
    return [
      h('div.spread', h('div', h('h1', 'Map'), nothing('Neighbours are alike; long distances mean little. Scroll to zoom, drag to move, click to open.')),
        counts.individuals > 1 && h('div.segments', choice('individual', 'Individuals'), choice('class', 'Classes'))),
      later(get('map', { kind }, signal), places => chart(places, kind, keys, signal), 'Drawing the map…'),
    ];
  }, 'Reasoning…');
  return { title: 'Map', content, keys };
}

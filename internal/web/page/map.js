// The map of the embedding, on a canvas. Groups differ in shape as well as in colour.
import { get, later } from './api.js';
import { finder } from './combobox.js';
import { count, fill, h, number, route, say } from './dom.js';
import { guessTag, idTag, nameOf, nothing } from './parts.js';
import { keep, place as kept, setAddress } from './place.js';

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

function chart(places, { kind, iri }, keys, signal) {
  const groups = prepare(places);
  const canvas = h('canvas', { tabindex: 0, role: 'img', 'aria-label': `Map of ${number(places.length)} items. Arrow keys move it, + and - zoom, and n and p step through the neighbours of the chosen one.` });
  const tip = h('div.tip', { role: 'status' });
  const pen = canvas.getContext('2d');
  const home = { x: 0, y: 0, zoom: 1 };
  const view = { ...home, ...kept.view };
  let [width, height, hovered, frame, drag] = [0, 0, null, 0, null];
  let chosen = null;
  let around = []; // all places, by their distance from the one that was last found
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
    for (const [p, x, y] of visible.filter(([p]) => p.proposed || p === hovered || p === chosen)) {
      pen.setLineDash(p === hovered || p === chosen ? [] : [3, 2]);
      pen.beginPath();
      pen.arc(x, y, Math.max(6, 1.9 * radius), 0, 2 * Math.PI);
      pen.stroke();
    }
    if (visible.length <= 400) label(visible, radius);
    describe(hovered ?? chosen);
    if (!signal.aborted) keep({ view });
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
  }

  function describe(place) {
    if (tip.dataset.iri !== (place?.iri ?? '')) {
      fill(tip, place && [h('span', h('strong', nameOf(place)), idTag(place)), place.group && h('span.muted', place.group), place.proposed && guessTag('has a proposal')]);
    }
    tip.dataset.iri = place?.iri ?? '';
    if (!place) return;
    const [x, y] = screen(place);
    tip.style.left = `${Math.max(4, Math.min(x + 12, width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.max(4, Math.min(y + 12, height - tip.offsetHeight - 4))}px`;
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

  /** Zooms about a point, which stays where it is: by default the chosen place. */
  function zoom(factor, [x, y] = chosen ? screen(chosen) : [width / 2, height / 2]) {
    move(x - width / 2, y - height / 2);
    view.zoom = Math.max(0.5, Math.min(500, view.zoom * factor));
    move(width / 2 - x, height / 2 - y);
  }

  function choose(place) {
    chosen = place;
    if (view.zoom > 1) Object.assign(view, { x: place.x, y: place.y });
    setAddress('map', { kind, iri: place.iri });
    move(0, 0);
  }

  function find(place) {
    const distance = p => (p === place ? -1 : Math.hypot(p.x - place.x, p.y - place.y));
    around = places.toSorted((a, b) => distance(a) - distance(b));
    choose(place);
  }

  function visit(step) {
    if (!chosen) return find(hovered ?? groups[0].members[0]);
    choose(around[Math.max(0, Math.min(around.indexOf(chosen) + step, around.length - 1))]);
  }

  function seek(hit) {
    const found = places.find(p => p.iri === hit.iri);
    if (!found) return say(`${nameOf(hit)} is not on the map.`, true);
    view.zoom = Math.max(view.zoom, Math.min(8, places.length ** 0.5 / 4));
    find(found);
    canvas.focus();
  }

  const open = place => { if (place) location.hash = route(kind, { iri: place.iri }); };
  const listeners = {
    wheel(event) {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), [event.offsetX, event.offsetY]);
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
    '+': () => zoom(1.5), '=': () => zoom(1.5), '-': () => zoom(1 / 1.5), n: () => visit(1), p: () => visit(-1), Enter: () => open(hovered ?? chosen), f: () => search.focus(),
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

  // An item has one colour, though it may be in several classes, so the legend gives no counts.
  const key = ({ name, style }) => {
    const glyph = h('span', { 'aria-hidden': 'true' }, glyphs[style % glyphs.length]);
    glyph.style.color = colours[style];
    return h('span', glyph, ` ${name}`);
  };
  const button = (text, name, pressed) => h('button', { 'aria-label': name, onclick: keys[pressed] }, text);
  const search = h('input', { id: 'find', type: 'text', placeholder: 'Find on the map', 'aria-label': 'Find on the map' });
  const searchBox = h('div.find.up', search);
  finder(search, { kinds: [kind], pick: seek, signal });
  if (iri && kept.view) {
    const { x, y } = view;
    places.filter(p => p.iri === iri).forEach(find);
    Object.assign(view, { x, y });
  } else if (iri) {
    seek({ iri });
  }
  return [
    h('div.card.chart', canvas, tip),
    h('div.spread',
      h('p.legend.grow', groups.map(key), places.some(p => p.proposed) && h('span', h('span.ring'), ` ${count(places.filter(p => p.proposed).length, 'has', 'have')} a proposal`)),
      searchBox, h('div.segments', button('+', 'Zoom in', '+'), button('−', 'Zoom out', '-'), button('Fit', 'Fit', 0))),
  ];
}

export function mapView(_, parameters, signal) {
  const keys = {};
  const content = later(get('overview', {}, signal), ({ counts }) => {
    const kind = parameters.kind ?? (counts.individuals > 1 && 10 * counts.individuals >= counts.classes ? 'individual' : 'class');
    const choice = (value, text) => h('button', { 'aria-pressed': String(value === kind), onclick: () => { location.hash = route('map', { kind: value }); } }, text);
    return [
      h('div.spread', h('div', h('h1', 'Map'), nothing('Neighbours are alike; long distances mean little. Scroll to zoom, drag to move, click to open. N and P step through the neighbours of what you found.')),
        counts.individuals > 1 && h('div.segments', choice('individual', 'Individuals'), choice('class', 'Classes'))),
      later(get('map', { kind }, signal), places => chart(places, { kind, iri: parameters.iri }, keys, signal), 'Drawing the map…'),
    ];
  }, 'Reasoning…');
  return { title: 'Map', content, keys };
}

// Paints a scene on the canvas, in screen pixels. The colours are those of the style sheet.

import { TEST_STATES } from "./model.js";

/**
 * @import {Link, Point, Scene, Spot} from "./model.js"
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{x: number, y: number, zoom: number, width: number, height: number}} Camera
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 */

const TAU = 2 * Math.PI;
const FADED = 0.35;
const style = getComputedStyle(document.documentElement);
const FAMILY = style.fontFamily;
const NAMES = [...TEST_STATES, "confident", "unsure", "error", "ground", "plate", "text", "quiet", "link"];
const COLOUR = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]));

/** @type {(camera: Camera, point: Point) => Point} */
export const onScreen = ({ x, y, zoom, width, height }, point) => [
  (point[0] - x) * zoom + width / 2,
  (point[1] - y) * zoom + height / 2,
];

/** Files shrink more slowly than the space between them. @type {(camera: Camera, scene: Scene, spot: Spot) => number} */
export const sizeOf = ({ zoom }, scene, { radius }) =>
  scene.isModules ? radius * zoom * 0.5 : Math.max(2, radius * zoom ** (zoom < 1 ? 0.8 : 0.5));

/** @param {Spot} spot */
const isOutside = (spot) => spot.files.some((it) => it.outOfScope);

/** @type {(pen: Pen, camera: Camera, scene: Scene, focus?: Spot, selected?: Spot) => void} */
export function draw(pen, camera, scene, focus, selected) {
  const isNear = (/** @type {Point} */ [x, y], /** @type {number} */ margin) =>
    x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;
  const near = scene.links.filter((it) => it.from === focus || it.to === focus);
  const lit = new Set([focus, ...near.flatMap((it) => [it.from, it.to])]);
  const isLit = (/** @type {Spot} */ spot) => (focus ? lit.has(spot) : spot.isMatch) || isOutside(spot);
  const spots = scene.spots.filter((it) => isNear(onScreen(camera, it.at), sizeOf(camera, scene, it) + 80));

  Object.assign(pen, { globalAlpha: 1, fillStyle: COLOUR.ground, textAlign: "center", textBaseline: "middle" });
  pen.fillRect(0, 0, camera.width, camera.height);
  for (const { at, radius } of scene.groups) {
    const centre = onScreen(camera, at);
    if (isNear(centre, radius * camera.zoom)) disc(pen, centre, radius * camera.zoom, COLOUR.plate);
  }
  for (const link of scene.links.filter((it) => !it.isMinor && it.from !== focus && it.to !== focus)) {
    const strength = link.cycle ? 0.8 : scene.links.length > 100 ? 0.3 : 0.55;
    pen.globalAlpha = !focus && link.from.isMatch && link.to.isMatch ? strength : strength / 4;
    arrow(pen, camera, scene, link, COLOUR.link);
  }
  pen.globalAlpha = near.length > 20 ? 0.55 : 0.9;
  for (const link of near) arrow(pen, camera, scene, link, link.from === focus ? COLOUR.text : COLOUR.link);
  for (const spot of spots) {
    const [centre, size] = [onScreen(camera, spot.at), sizeOf(camera, scene, spot)];
    pen.globalAlpha = isLit(spot) ? 1 : FADED;
    (scene.isModules ? dial : dot)(pen, centre, size, spot);
    marks(pen, centre, size, spot);
    if (spot === selected) ring(pen, centre, size + 12, COLOUR.text, 1.5);
  }
  pen.globalAlpha = 1;
  labels(pen, camera, scene, spots.filter(isLit), focus);
}

/** @type {(pen: Pen, centre: Point, radius: number, colour: string) => void} */
function disc(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, centre: Point, radius: number, colour: string, width: number, from?: number, to?: number) => void} */
function ring(pen, [x, y], radius, colour, width, from = 0, to = 1) {
  pen.beginPath();
  pen.arc(x, y, radius, (from - 0.25) * TAU, (to - 0.25) * TAU);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @type {(pen: Pen, text: string, at: Point, font: string, colour: string) => void} */
function write(pen, text, [x, y], font, colour) {
  pen.font = `${font} ${FAMILY}`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** A file. Failing has a cross too, as its colour is near that of untested. @type {typeof marks} */
function dot(pen, centre, size, { files: [{ test }] }) {
  disc(pen, centre, size, COLOUR[test]);
  if (test === "failing" && size > 4) write(pen, "×", centre, `bold ${Math.round(size * 1.7)}px`, COLOUR.ground);
}

/** A module: its files' test states around their number. @type {typeof marks} */
function dial(pen, centre, size, { files }) {
  const width = Math.min(11, Math.max(3, size * 0.22));
  disc(pen, centre, size, COLOUR.plate);
  let from = 0;
  for (const state of TEST_STATES) {
    const share = files.filter((it) => it.test === state).length / files.length;
    if (share) ring(pen, centre, Math.max(1, size - width / 2), COLOUR[state], width, from, from + share);
    from += share;
  }
  if (files.some((it) => it.cycle)) {
    pen.setLineDash([4, 3]);
    ring(pen, centre, size + 5, COLOUR.error, 1.5, 0.72, 1);
    pen.setLineDash([]);
  }
  const font = `600 ${Math.round(Math.min(26, 6 + size * 0.32))}px`;
  if (size > 11) write(pen, String(files.length), centre, font, COLOUR.text);
}

/** @type {(pen: Pen, centre: Point, size: number, spot: Spot) => void} */
function marks(pen, centre, size, spot) {
  const { files } = spot;
  if (files.some((it) => it.errors)) ring(pen, centre, size + 3, COLOUR.error, 2.5);
  const reviews = files.flatMap((it) => it.review ?? []).filter((it) => it.verdict || !it.open);
  if (reviews.length) {
    const current = reviews.filter((it) => !it.stale).map((it) => it.verdict);
    const worst = /** @type {const} */ (["error", "unsure", "confident"]).find((it) => current.includes(it));
    for (const from of [0.03, 0.28, 0.53, 0.78]) {
      ring(pen, centre, size + 7.5, COLOUR[worst ?? (current.length ? "text" : "quiet")], 2, from, from + 0.19);
    }
  }
  const isBad = isOutside(spot);
  if (!isBad && !files.some((it) => it.edited)) return;
  /** @type {Point} */
  const corner = [centre[0] + size * 0.7 + 4, centre[1] - size * 0.7 - 4];
  disc(pen, corner, isBad ? 9 : 5.5, COLOUR.ground);
  disc(pen, corner, isBad ? 7.5 : 4, isBad ? COLOUR.error : COLOUR.text);
  if (isBad) write(pen, "!", [corner[0], corner[1] + 0.5], "bold 12px", "#fff");
}

/** Bends to its left, so that two opposite arrows part. @type {(pen: Pen, camera: Camera, scene: Scene, link: Link, colour: string) => void} */
function arrow(pen, camera, scene, { from, to, weight, cycle }, colour) {
  const [[x1, y1], [x2, y2]] = [onScreen(camera, from.at), onScreen(camera, to.at)];
  if (Math.max(x1, x2) < 0 || Math.max(y1, y2) < 0) return;
  if (Math.min(x1, x2) > camera.width || Math.min(y1, y2) > camera.height) return;
  const bend = cycle ? 0.22 : 0.08;
  const [cx, cy] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
  const reach = Math.hypot(x2 - cx, y2 - cy);
  const [ux, uy] = [(x2 - cx) / reach, (y2 - cy) / reach];
  const width = Math.min(4, 1 + Math.log2(weight) * 0.45);
  const head = scene.isModules || camera.zoom > 0.45 ? 4.5 + 1.8 * width : 0;
  const [start, end] = [(sizeOf(camera, scene, from) + 2) / reach, sizeOf(camera, scene, to) + 3 + head];
  const [x, y] = [x2 - ux * end, y2 - uy * end];
  pen.strokeStyle = pen.fillStyle = cycle ? COLOUR.error : colour;
  pen.lineWidth = width;
  if (cycle) pen.setLineDash([4 + width, 4]);
  pen.beginPath();
  pen.moveTo(x1 + (cx - x1) * start, y1 + (cy - y1) * start);
  pen.quadraticCurveTo(cx, cy, x, y);
  pen.stroke();
  if (cycle) pen.setLineDash([]);
  if (!head) return;
  pen.beginPath();
  pen.moveTo(x + ux * head, y + uy * head);
  pen.lineTo(x - uy * head * 0.45, y + ux * head * 0.45);
  pen.lineTo(x + uy * head * 0.45, y - ux * head * 0.45);
  pen.fill();
}

/**
 * The most important first. One that would cover another, or a node, waits for a closer look.
 * @type {(pen: Pen, camera: Camera, scene: Scene, spots: Spot[], focus?: Spot) => void}
 */
function labels(pen, camera, scene, spots, focus) {
  const hasRoom = scene.isModules || camera.zoom > 0.6 || spots.length < 60;
  const named = hasRoom ? spots : spots.filter((it) => sizeOf(camera, scene, it) > 9);
  /** @type {Box[]} */
  const taken = named.map((spot) => {
    const [[x, y], size] = [onScreen(camera, spot.at), sizeOf(camera, scene, spot) * 0.85];
    const badge = isOutside(spot) ? 11 : 0;
    return [x - size, y - size - badge, x + size + badge, y + size];
  });
  /** @type {(text: string, places: (half: number) => Point[], font: string, colour: string, must?: boolean) => void} */
  const place = (text, places, font, colour, must) => {
    const half = widthOf(pen, text, font) / 2 + 3;
    const isFree = (/** @type {Point} */ [x, y]) =>
      !taken.some((it) => it[0] < x + half && it[2] > x - half && it[1] < y + 7 && it[3] > y - 7);
    const [x, y] = places(half).find(isFree) ?? (must ? places(half)[0] : []);
    if (x === undefined || y === undefined) return;
    taken.push([x - half, y - 8, x + half, y + 8]);
    pen.fillStyle = `${COLOUR.ground}b0`;
    pen.fillRect(x - half, y - 7, 2 * half, 14);
    write(pen, text, [x, y], font, colour);
  };
  const name = (/** @type {Spot} */ spot) => {
    const isMarked = spot === focus || spot.files.some((it) => it.review || it.errors);
    const [[x, y], gap] = [onScreen(camera, spot.at), sizeOf(camera, scene, spot) + (isMarked ? 12 : 3)];
    /** @type {(half: number) => Point[]} */
    const places = (half) => [
      [x, y + gap + 8],
      [x, y - gap - 8],
      [x + gap + half, y],
      [x - gap - half, y],
    ];
    const font = spot === focus ? "600 12px" : scene.isModules && scene.spots.length < 30 ? "13px" : "11px";
    place(spot.label, places, font, COLOUR.text, spot === focus);
  };
  if (focus) name(focus);
  for (const { title, at, radius } of scene.groups.filter((it) => it.radius * camera.zoom > 20)) {
    const [[x, y], reach] = [onScreen(camera, at), radius * camera.zoom];
    place(
      title,
      () => [
        [x, y - reach],
        [x, y + reach],
      ],
      "600 11px",
      COLOUR.quiet,
    );
  }
  for (const spot of named) if (spot !== focus) name(spot);
}

/** @type {Map<string, number>} */
const widths = new Map();

/** @type {(pen: Pen, text: string, font: string) => number} */
function widthOf(pen, text, font) {
  if (!widths.has(font + text)) {
    pen.font = `${font} ${FAMILY}`;
    widths.set(font + text, pen.measureText(text).width);
  }
  return widths.get(font + text) ?? 0;
}

// The chart, network and map as pictures that stand alone: titled, credited, and free of the page's style sheet.

import { filtersInUse } from "fourw/controls.js";
import { $, colour, svg } from "fourw/dom.js";
import { title } from "fourw/header.js";
import { textWidth } from "fourw/labels.js";
import { mapOnScreen } from "fourw/map.js";
import { drawNetwork, legend, onScreen } from "fourw/network.js";
import { shownRange } from "fourw/range.js";
import { edgeShape, shape } from "fourw/shapes.js";
import { dateAndTime, period, zoneName } from "fourw/time.js";
import { printable } from "fourw/words.js";

const MARGIN = 20;
const LINE = 18;
const STYLES = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "paint-order"];
const TEXT_STYLES = ["font-family", "font-size", "font-weight"];

const label = ({ text, box, faint, part }) =>
  svg(
    "text",
    {
      class: part && (part.group ?? "action") === "action" ? "halo action" : "halo",
      x: box.x + box.width / 2,
      y: box.y + 12,
      "text-anchor": "middle",
      opacity: faint && 0.5,
    },
    text,
  );

function chart() {
  const drawn = $("chart").querySelector("svg");
  const frame = { width: drawn.width.baseVal.value, height: drawn.height.baseVal.value };
  const about = `${$("volume-title").textContent}, with a dot for each moment reported`;
  return { frame, about, parts: [...drawn.cloneNode(true).children], key: [] };
}

function network(view) {
  drawNetwork({ ...view, chosen: undefined }); // An open moment would leave the rest faded.
  const { frame, step, nodes, edges, labels } = onScreen();
  const parts = [
    edges.map(({ from, to, width, ink }) => edgeShape(from, to, { ink, width })),
    nodes.map(({ part, x, y, radius }) => shape(part.group, x, y, radius)),
    labels.map(label),
  ];
  return {
    frame,
    about: `Who was reported as doing what to whom${step ? `, up to ${dateAndTime(step.begin)}` : ""} (${$("nodes-shown").textContent})`,
    parts,
    key: legend(),
  };
}

function map() {
  const { frame, marks, rings, labels } = mapOnScreen();
  const outline = rings().map((ring) => `M${[...new Set(ring.map(({ x, y }) => `${x},${y}`))].join("L")}Z`);
  const parts = [
    svg("rect", { class: "sea", ...frame }),
    svg("path", { class: "land", d: outline.join(""), "fill-rule": "evenodd" }),
    marks.map(({ x, y, radius, reported }) =>
      svg("circle", { class: reported ? "spot" : "spot ring", cx: x, cy: y, r: radius }),
    ),
    labels.map(label),
  ];
  return {
    frame,
    about: "Discs: where moments were reported. Rings: places only named, or the venue. Outline: Natural Earth",
    parts,
    key: [],
  };
}

function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && textWidth(`${lines.at(-1)} ${word}`) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** Write each element's computed look onto it, which is what drawing programs read. */
function standAlone(picture) {
  document.body.append(picture);
  for (const node of picture.querySelectorAll("text, path, line, circle, rect, polygon")) {
    const look = getComputedStyle(node);
    for (const name of node.tagName === "text" ? [...STYLES, ...TEXT_STYLES] : STYLES) {
      node.setAttribute(name, look.getPropertyValue(name));
    }
  }
  picture.remove();
  return picture;
}

/** The named part of the page, as an SVG element. */
export function picture(name, view) {
  const { frame, about, parts, key } = { chart, network, map }[name](view);
  const rows = [];
  let y = MARGIN;
  const write = (text, style, scale = 1) => {
    for (const line of wrapped(text, frame.width / scale)) {
      y += LINE * scale;
      rows.push(svg("text", { class: style, x: MARGIN, y }, line));
    }
  };
  write(title(view.stories), "title", 1.6);
  const filters = filtersInUse(view).filter(([, lifts]) => !("story" in lifts || "since" in lifts));
  // Filters that find nothing fit to publish may name what was kept back.
  const chosen = view.moments.length ? filters.map(([words]) => words) : ["No moments to show"];
  write([about, ...chosen, `${period(...shownRange(view))} (${zoneName()})`].join(" · "), "tick");
  rows.push(svg("svg", { x: MARGIN, y: y + LINE, ...frame }, parts));
  y += frame.height + 2 * LINE;
  let x = 0;
  for (const [icon, words] of key) {
    const indent = icon.width.baseVal.value + 5;
    if (x + indent + textWidth(words) > frame.width) [x, y] = [0, y + LINE];
    const text = svg("text", { class: "tick", x: indent, y: 11 }, words);
    rows.push(svg("g", { transform: `translate(${MARGIN + x} ${y - 11})` }, [...icon.children], text));
    x += indent + textWidth(words) + 14;
  }
  for (const note of view.stories.flatMap((story) => story.notes)) write(note, "tick");
  write("Source: social posts, read automatically by fourw. These are reports, not verified facts.", "tick");
  const size = { width: frame.width + 2 * MARGIN, height: Math.ceil(y + MARGIN) };
  const paper = svg("rect", { ...size, fill: colour("paper") });
  return standAlone(svg("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}` }, paper, rows));
}

const markup = (drawn) => printable(new XMLSerializer().serializeToString(drawn)).toWellFormed();

export const asSvg = (drawn) => new Blob([markup(drawn)], { type: "image/svg+xml" });

/** At twice the size, for print and sharp screens. An image cannot see the page's fonts, so it gets a copy. */
export async function asPng(drawn) {
  drawn.prepend(svg("style", {}, $("fonts").textContent));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup(drawn))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

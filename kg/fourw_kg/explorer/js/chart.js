// The chart of post volume, with the moments along its foot and the biggest of them named above it.

import { $, fill, svg } from "fourw/dom.js";
import { LABEL_HEIGHT, place, textWidth } from "fourw/labels.js";
import { drawRange, shownRange } from "fourw/range.js";
import { update } from "fourw/state.js";
import { format, period, ticks, zone } from "fourw/time.js";
import { changeDetector, goTo, inStory, isKey } from "fourw/view.js";
import { gridStep, rates } from "fourw/volume.js";
import { count, marked, number, shortened } from "fourw/words.js";

const ROWS = [0, 18, 36]; // The tops of the rows of names.
const TOP = 60;
const LANE = 30; // The height of the strip of moments.
const STACK = [0, -9, 9]; // Where moments that share a spot go in the strip.
const REACH = 14;

const [changed, momentsChanged] = [changeDetector(), changeDetector()];
let byImportance = [];
let dots = [];

function area({ values, start, step }, x, y) {
  const tops = values.map((value, bin) => `V${y(value).toFixed(1)}H${x(start + (bin + 1) * step).toFixed(1)}`);
  return svg("path", { class: "area", d: `M${x(start)},${y(0)}${tops.join("")}V${y(0)}Z` });
}

/** The scale goes at the quieter end, as breaking news starts with its peak. */
function grid({ values }, highest, y, width) {
  const end = Math.ceil((values.length * 40) / width);
  const right = Math.max(...values.slice(0, end)) > 1.5 * Math.max(...values.slice(-end));
  const side = right ? { x: width, "text-anchor": "end" } : {};
  const step = gridStep(highest);
  return Array.from({ length: Math.floor(highest / step) }, (_, line) => (line + 1) * step).map((value) => [
    svg("line", { class: "grid", x2: width, y1: y(value), y2: y(value) }),
    svg("text", { class: "tick halo", y: y(value) + 13, ...side }, number(value)),
  ]);
}

function axis([from, to], x, base, width) {
  return ticks(from, to, width / (width < 600 ? 64 : 90)).map(({ time, label }) => {
    const half = textWidth(label) / 2;
    const middle = Math.max(half, Math.min(width - half, x(time)));
    return [
      svg("line", { class: "axis", x1: x(time), x2: x(time), y1: base + LANE, y2: base + LANE + 4 }),
      svg("text", { class: "tick", x: middle, y: base + LANE + 17, "text-anchor": "middle" }, label),
    ];
  });
}

/** Each moment takes the first row of the strip that has room. In a crowd, the least important go undrawn. */
function stacked(ranked, x, base, width) {
  const taken = STACK.map(() => new Uint8Array(width + 1));
  const found = [];
  for (const moment of ranked) {
    const pixel = Math.round(x(moment.begin));
    const row = taken.findIndex((pixels) => !pixels[pixel]);
    if (row < 0) continue;
    taken[row].fill(1, Math.max(0, pixel - 9), pixel + 10);
    found.push({ moment, cx: x(moment.begin), cy: base + LANE / 2 + STACK[row] });
  }
  return found.reverse();
}

function dot({ moment, cx, cy }, chosen) {
  const classes = ["dot", moment.status, isKey(moment) && "key", moment === chosen && "chosen"].filter(Boolean);
  return svg("circle", { class: classes.join(" "), cx, cy, r: moment === chosen ? 6.5 : isKey(moment) ? 4.5 : 3.5 });
}

/** The dot nearest the pointer, if one is within a finger's reach. */
function dotAt({ clientX, clientY }) {
  const { left, top } = $("chart").getBoundingClientRect();
  const distance = ({ cx, cy }) => Math.hypot(clientX - left - cx, clientY - top - cy);
  return dots.filter((near) => distance(near) < REACH).sort((one, other) => distance(one) - distance(other))[0];
}

function hover(near) {
  const tip = $("chart-tip");
  tip.hidden = !near;
  $("chart").style.cursor = near ? "pointer" : "";
  if (!near) return;
  tip.textContent = `${format(near.moment.begin, "minute")} ${marked(near.moment)}`;
  const left = Math.max(0, Math.min($("chart").clientWidth - tip.offsetWidth, near.cx - tip.offsetWidth / 2));
  tip.style.translate = `${left}px ${near.cy - 14 - tip.offsetHeight}px`;
}

/** Name moments, or else stories when they are too far apart for their moments to be told from one another. */
function names({ chosen, moments }, ranked, x, width) {
  const most = width < 600 ? 30 : 52;
  const drawn = [...new Set(moments.map((moment) => moment.story))];
  const named = (moment) => ({
    text: shortened(marked(moment), most),
    at: x(moment.begin),
    strong: moment === chosen,
    open: () => goTo(moment),
  });
  if (drawn.length < 2 || drawn.some((story) => x(story.end) - x(story.begin) > 60)) {
    return ranked
      .filter((moment, rank) => rank < 24 && (isKey(moment) || moment === chosen || moments.length < 9))
      .map(named);
  }
  const open = (story) => () => update(inStory(story.name));
  const storyNames = drawn.slice(-40).map((story) => ({
    text: shortened(story.title, most),
    at: x(story.begin),
    open: open(story),
  }));
  return chosen ? [named(chosen), ...storyNames] : storyNames;
}

/** Names are taken in order of importance, each if all those taken can then be fitted from one side or the other. */
function fitted(items, width) {
  const places = ({ text, at }) => {
    const length = textWidth(text) + 20;
    const stem = (y) => ({ x: at, y, width: 0.01, height: TOP - y });
    return [at, at - length].flatMap((x) => ROWS.map((y) => [{ x, y, width: length, height: LABEL_HEIGHT }, stem(y)]));
  };
  let taken = [];
  for (const item of items) {
    const fromLeft = [...taken, item].sort((one, other) => one.at - other.at);
    const tries = [fromLeft, fromLeft.toReversed()].map((order) => place(order, places, { width, height: TOP }));
    taken = tries.find((placed) => placed.length === fromLeft.length) ?? taken;
  }
  return taken;
}

function callouts(items, base, width) {
  return fitted(items, width).map(({ text, at, box, strong, open }) => {
    const left = box.x < at;
    return svg(
      "g",
      { class: strong ? "callout mark chosen" : "callout mark", onclick: open },
      svg("line", { x1: at, x2: at, y1: box.y + 8, y2: base + LANE / 2 }),
      svg("circle", { cx: at, cy: box.y + 8, r: 1.8 }),
      svg("text", { x: at + (left ? -6 : 6), y: box.y + 12, "text-anchor": left ? "end" : "start" }, text),
    );
  });
}

export function drawChart(view) {
  const width = $("chart").clientWidth;
  if (!width || !changed(view.moments, view.chosen, width, zone())) return;
  const [from, to] = shownRange(view);
  const base = width < 600 ? 140 : 172;
  const volume = rates(view.stories, from, to, width / 2.5);
  const highest = Math.max(1, ...volume.values);
  const x = (time) => ((time - from) / (to - from)) * width;
  const y = (value) => base - (value / highest) * (base - TOP);
  if (momentsChanged(view.moments))
    byImportance = [...view.moments].sort((one, other) => other.importance - one.importance);
  const ranked = view.chosen ? [view.chosen, ...byImportance.filter((moment) => moment !== view.chosen)] : byImportance;
  dots = stacked(ranked, x, base, width);
  const peak = `at most ${number(Math.round(highest))} per ${volume.unit}`;
  const described = `Posts from ${period(from, to)}, ${peak}, with the ${count(ranked.length, "moment")} of the timeline`;
  $("volume-title").textContent = `Posts per ${volume.unit}`;
  fill(
    $("chart"),
    svg(
      "svg",
      { width, height: base + LANE + 22, role: "img", "aria-label": described },
      area(volume, (time) => Math.max(0, Math.min(width, x(time))), y),
      svg("line", { class: "axis", x2: width, y1: base, y2: base }),
      axis([from, to], x, base, width),
      callouts(names(view, ranked, x, width), base, width),
      grid(volume, highest, y, width),
      dots.map((found) => dot(found, view.chosen)),
    ),
  );
  hover();
  drawRange(view);
}

$("chart").addEventListener("pointermove", (event) => hover(event.buttons ? undefined : dotAt(event)));
$("chart").addEventListener("pointerleave", () => hover());
$("chart").addEventListener("click", (event) => {
  const near = event.target.isConnected && dotAt(event); // A drag has just redrawn the chart, and is no click.
  if (near) goTo(near.moment);
});

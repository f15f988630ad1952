// The chart of post volume, with the moments along its foot and the biggest of them named above it.

import { $, fill, svg } from "fourw/dom.js";
import { LABEL_HEIGHT, place, textWidth } from "fourw/labels.js";
import { drawRange, shownRange } from "fourw/range.js";
import { update } from "fourw/state.js";
import { format, period, ticks, zone } from "fourw/time.js";
import { changeDetector, goTo, isKey } from "fourw/view.js";
import { gridStep, rates } from "fourw/volume.js";
import { count, marked, number, shortened } from "fourw/words.js";

const ROWS = [0, 18, 36]; // The tops of the rows of names.
const TOP = 60;
const LANE = 30; // The height of the strip of moments.
const STACK = [0, -8, 8]; // Where moments that share a spot go in the strip.

const changed = changeDetector();

function area({ values, start, step }, x, y) {
  const tops = values.map((value, bin) => `V${y(value).toFixed(1)}H${x(start + (bin + 1) * step).toFixed(1)}`);
  return svg("path", { class: "area", d: `M${x(start)},${y(0)}${tops.join("")}V${y(0)}Z` });
}

function grid(highest, y, width) {
  const step = gridStep(highest);
  return Array.from({ length: Math.floor(highest / step) }, (_, line) => (line + 1) * step).map((value) => [
    svg("line", { class: "grid", x2: width, y1: y(value), y2: y(value) }),
    svg("text", { class: "tick halo", y: y(value) + 13 }, number(value)),
  ]);
}

function axis([from, to], x, base, width) {
  return ticks(from, to, width / 90).map(({ time, label }) => {
    const half = textWidth(label) / 2;
    const middle = Math.max(half, Math.min(width - half, x(time)));
    return [
      svg("line", { class: "axis", x1: x(time), x2: x(time), y1: base + LANE, y2: base + LANE + 4 }),
      svg("text", { class: "tick", x: middle, y: base + LANE + 17, "text-anchor": "middle" }, label),
    ];
  });
}

/** Moments nearer than a dot's width share a spot, where the most important few are drawn. */
function dots(ranked, chosen, x, base) {
  const spots = new Map();
  return ranked.flatMap((moment) => {
    const spot = Math.round(x(moment.begin) / 9);
    const depth = spots.get(spot) ?? 0;
    spots.set(spot, depth + 1);
    if (depth >= STACK.length) return [];
    const [cx, cy] = [x(moment.begin), base + LANE / 2 + STACK[depth]];
    const classes = ["dot", moment.status, isKey(moment) && "key", moment === chosen && "chosen"].filter(Boolean);
    return svg(
      "g",
      { class: "mark", onclick: () => goTo(moment) },
      svg("title", {}, `${format(moment.begin, "minute")} ${marked(moment)}`),
      svg("circle", { class: "target", cx, cy, r: 8 }),
      svg("circle", { class: classes.join(" "), cx, cy, r: moment === chosen ? 6.5 : isKey(moment) ? 5 : 3.5 }),
    );
  });
}

/** Name moments, or else stories when they are too far apart for their moments to be told from one another. */
function names({ chosen, stories, shown }, ranked, x, width) {
  const most = width < 600 ? 24 : 40;
  const drawn = stories.filter((story) => ranked.some((moment) => moment.story === story));
  const named = (moment) => ({
    text: shortened(marked(moment), most),
    at: x(moment.begin),
    strong: moment === chosen,
    open: () => goTo(moment),
  });
  if (drawn.length < 2 || drawn.some((story) => x(story.end) - x(story.begin) > 60)) {
    return ranked
      .filter((moment, rank) => rank < 40 && (isKey(moment) || moment === chosen || shown.size < 9))
      .map(named);
  }
  const open = (story) => () => update({ story: story.name, since: "", until: "" });
  const storyNames = drawn.map((story) => ({
    text: shortened(story.name, most),
    at: x(story.begin),
    open: open(story),
  }));
  return chosen ? [named(chosen), ...storyNames] : storyNames;
}

function callouts(items, base, width) {
  const places = ({ text, at }) => {
    const length = textWidth(text) + 12;
    const stem = (y) => ({ x: at, y, width: 0.01, height: TOP - y });
    return [at, at - length].flatMap((x) => ROWS.map((y) => [{ x, y, width: length, height: LABEL_HEIGHT }, stem(y)]));
  };
  return place(items, places, { width, height: TOP }).map(({ text, at, box, strong, open }) => {
    const left = box.x < at;
    return svg(
      "g",
      { class: strong ? "callout mark chosen" : "callout mark", onclick: open },
      svg("line", { x1: at, x2: at, y1: box.y + 2, y2: base + LANE / 2 }),
      svg("text", { x: at + (left ? -5 : 5), y: box.y + 12, "text-anchor": left ? "end" : "start" }, text),
    );
  });
}

export function drawChart(view) {
  const width = $("chart").clientWidth;
  if (!width || !changed(view.moments, view.chosen, width, zone())) return;
  const [from, to] = shownRange(view);
  const base = width < 600 ? 136 : 166;
  const volume = rates(view.stories, from, to, width / 2.5);
  const highest = Math.max(1, ...volume.values);
  const x = (time) => ((time - from) / (to - from)) * width;
  const y = (value) => base - (value / highest) * (base - TOP);
  const weight = (moment) => moment.importance + (moment === view.chosen ? 2 : 0);
  const ranked = [...view.moments].sort((one, other) => weight(other) - weight(one));
  const peak = `at most ${number(Math.round(highest))} per ${volume.unit}`;
  const described = `Posts from ${period(from, to)}, ${peak}, with the ${count(ranked.length, "moment")} of the timeline`;
  $("volume-title").textContent = `Posts per ${volume.unit}`;
  fill(
    $("chart"),
    svg(
      "svg",
      { width, height: base + LANE + 22, role: "img", "aria-label": described },
      area(volume, (time) => Math.max(0, Math.min(width, x(time))), y),
      grid(highest, y, width),
      svg("line", { class: "axis", x2: width, y1: base, y2: base }),
      axis([from, to], x, base, width),
      callouts(names(view, ranked, x, width), base, width),
      dots(ranked, view.chosen, x, base).reverse(),
    ),
  );
  drawRange(view);
}

// Choosing a period: by dragging across the chart, or with the buttons beside it.

import { $, el } from "fourw/dom.js";
import { extent } from "fourw/header.js";
import { update } from "fourw/state.js";
import { iso, MINUTE, period, SECOND } from "fourw/time.js";
import { currentView } from "fourw/view.js";

const SHORTEST = MINUTE;
const LEAST_DRAG = 6; // Pixels. Anything less is a click.

function padded([from, to]) {
  const margin = Math.max((to - from) / 200, (SHORTEST - (to - from)) / 2);
  return [from - margin, to + margin];
}

function figuring({ anyTime, stories }) {
  const found = [...new Set(anyTime.map((moment) => moment.story))];
  return found.length ? found : stories;
}

const wholeRange = (view) => padded(extent(figuring(view)));

/** What the chart opens on: everything, unless a trickle of early or late posts would squeeze the story to one side. */
function openingRange(view) {
  const [whole, busy] = [wholeRange(view), padded(extent(figuring(view).map((story) => story.busy)))];
  return busy[1] - busy[0] < 0.6 * (whole[1] - whole[0]) ? busy : whole;
}

export function shownRange(view) {
  const [first, last] = openingRange(view);
  const from = Number.isNaN(view.since) ? first : view.since;
  return [from, Math.max(Number.isNaN(view.until) ? last : view.until, from + SECOND)];
}

function choose(middle, wanted) {
  const [first, last] = wholeRange(currentView());
  const length = Math.round(Math.max(SHORTEST, Math.min(wanted, last - first)) / SECOND) * SECOND;
  const from = Math.round(Math.max(first, Math.min(last - length, middle - length / 2)) / SECOND) * SECOND;
  const [opens, closes] = openingRange(currentView());
  const asOpened = Math.abs(from - opens) <= SECOND && Math.abs(from + length - closes) <= SECOND;
  update(asOpened ? { since: "", until: "" } : { since: iso(from), until: iso(from + length) });
}

function move(shift, factor) {
  const view = currentView();
  const [from, to] = shownRange(view);
  const middle = (from + to) / 2;
  // Zooming in heads for a moment, so that it never ends on an empty stretch.
  const distance = (moment) => Math.abs(moment.begin - middle);
  const target = view.chosen ?? [...view.moments].sort((one, other) => distance(one) - distance(other))[0];
  choose(factor < 1 && target ? target.begin : middle + shift * (to - from), (to - from) * factor);
}

export function drawRange(view) {
  const [[from, to], [first, last]] = [shownRange(view), wholeRange(view)];
  const [atStart, atEnd] = [from <= first + SECOND, to >= last - SECOND];
  const spent = { earlier: atStart, later: atEnd, "zoom-out": atStart && atEnd, "zoom-in": to - from <= SHORTEST };
  for (const [id, disabled] of Object.entries(spent)) $(id).setAttribute("aria-disabled", disabled);
}

function brush(down) {
  if (down.button !== 0) return;
  const { left, width } = $("chart").getBoundingClientRect();
  const [from, to] = shownRange(currentView());
  const time = (x) => from + (x / width) * (to - from);
  const ends = (event) =>
    [down, event].map(({ clientX }) => Math.max(0, Math.min(width, clientX - left))).sort((one, other) => one - other);
  const band = el("div", { class: "brush" });
  const dragging = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: dragging.signal });
  const stop = () => {
    dragging.abort();
    band.remove();
  };
  on("pointermove", (event) => {
    const [start, end] = ends(event);
    if (end - start < LEAST_DRAG) return;
    band.style.cssText = `left: ${start}px; width: ${end - start}px`;
    $("chart").append(band);
    band.replaceChildren(el("span", { class: start > width / 2 && "late" }, period(time(start), time(end))));
  });
  on("pointercancel", stop);
  on("pointerup", (event) => {
    stop();
    const [start, end] = ends(event);
    if (end - start >= LEAST_DRAG) choose(time((start + end) / 2), time(end) - time(start));
  });
}

$("chart").addEventListener("pointerdown", brush);
const MOVES = { earlier: [-0.5, 1], later: [0.5, 1], "zoom-in": [0, 1 / 3], "zoom-out": [0, 3] };
for (const [id, [shift, factor]] of Object.entries(MOVES)) {
  $(id).addEventListener("click", () => $(id).ariaDisabled === "true" || move(shift, factor));
}

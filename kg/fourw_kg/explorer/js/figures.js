// Each figure that the posts give, such as a toll, charted over time with its sources.

import { $, button, el, fill, grouped, svg } from "fourw/dom.js";
import { badge } from "fourw/feed.js";
import { format, ticks, zone } from "fourw/time.js";
import { changeDetector, goTo } from "fourw/view.js";
import { capitalised, marked, number } from "fourw/words.js";

const [HEIGHT, TOP, SIDE] = [110, 20, 24];

const changed = changeDetector();

const figureOf = ({ detail }) => detail.get("figure");

export const hasFigure = (moment) => typeof figureOf(moment) === "number" && moment.status !== "retracted";

/** A count of further ones is no total, and a disputed or held one is no revision, so the line passes them by. */
const isTotal = ({ detail, status }) => detail.get("tally") !== "more" && !["disputed", "held"].includes(status);

function counted({ detail, roles }) {
  const having = (wanted) => roles.find(({ role }) => role === wanted)?.who.name;
  return detail.get("counts") ?? having("patient") ?? having("agent");
}

/** The first of a chain of revisions says what they all count. Merged moments may have made the chain a ring. */
function seriesOf(moment) {
  const chain = new Set([moment]);
  for (const { revises } of chain) if (revises && hasFigure(revises)) chain.add(revises);
  const first = [...chain].at(-1);
  return JSON.stringify([first.story.name, first.incident?.iri, first.action?.notation, counted(first)]);
}

const worded = ({ detail }) =>
  [detail.get("bound"), number(detail.get("figure")), detail.get("tally") === "more" && "more"]
    .filter(Boolean)
    .join(" ");

function chart(moments, width, name) {
  const [from, to] = [moments[0].begin, moments.at(-1).begin];
  const highest = Math.max(1, ...moments.map(figureOf));
  const x = (time) => SIDE + (to > from ? (time - from) / (to - from) : 0.5) * (width - 2 * SIDE);
  const y = (moment) => HEIGHT - (Math.max(0, figureOf(moment)) / highest) * (HEIGHT - TOP);
  // Where figures revise one another, one that is outside that chain was stale or a rival.
  const chained = moments.filter(({ revises, revisedBy }) => moments.includes(revises) || revisedBy.some(hasFigure));
  const totals = (chained.length ? chained : moments).filter(isTotal);
  const line = totals.map((moment, n) => `${n ? "H" : "M"}${x(moment.begin)}${n ? "V" : ","}${y(moment)}`);
  const labelled = [];
  const point = (moment) => {
    const [cx, cy] = [x(moment.begin), y(moment)];
    const isClear = labelled.every((other) => Math.abs(other.cx - cx) > 34 || Math.abs(other.cy - cy) > 22);
    if (isClear) labelled.push({ cx, cy });
    return svg(
      "g",
      { class: "mark", onclick: () => goTo(moment) },
      svg("title", {}, marked(moment)),
      svg("circle", { class: totals.includes(moment) ? "dot key" : "dot disputed", cx, cy, r: 4.5 }),
      isClear && svg("text", { class: "halo", x: cx, y: cy - 8, "text-anchor": "middle" }, number(figureOf(moment))),
    );
  };
  const tick = ({ time, label }) =>
    svg("text", { class: "tick", x: x(time), y: HEIGHT + 16, "text-anchor": "middle" }, label);
  return svg(
    "svg",
    { width, height: HEIGHT + 22, role: "img", "aria-label": `${name}: ${moments.map(worded).join(", then ")}` },
    svg("line", { class: "axis", x2: width, y1: HEIGHT, y2: HEIGHT }),
    to > from && ticks(from, to, width / 80).map(tick),
    svg("path", { class: "trend", d: line.join("") }),
    moments.map(point),
  );
}

function report(moment) {
  return el(
    "li",
    {},
    el("small", {}, `${format(moment.begin, "day")}, ${format(moment.begin, "minute")}`),
    button({ class: "name", title: moment.headline, onclick: () => goTo(moment) }, worded(moment)),
    el("span", { dir: "auto" }, badge(moment), moment.detail.get("source") ?? el("small", {}, "No source cited")),
  );
}

export function drawFigures({ moments, stories }) {
  const width = $("figures").clientWidth;
  if (!width || !changed(moments, width, zone())) return;
  const series = grouped(moments.filter(hasFigure), seriesOf).map(([, found]) => found);
  const one = (found) => {
    const [first] = found;
    const name = capitalised(String(counted(first) ?? first.action?.label ?? "Figure"));
    return el(
      "section",
      {},
      el("h2", { dir: "auto" }, name),
      el(
        "p",
        { class: "small" },
        [stories.length > 1 && first.story.title, `Latest: ${marked(found.at(-1))}`].filter(Boolean).join(" · "),
      ),
      found.length > 1 && chart(found, width - 16, name),
      el("ol", {}, found.map(report)),
    );
  };
  fill(
    $("figures"),
    series.sort((some, others) => others.length - some.length).map(one),
    el(
      "p",
      { class: "small" },
      series.length
        ? "As reported. The line passes by a hollow dot, which is disputed, held, out of date or no total."
        : "No moment in this view gives a figure.",
    ),
  );
}

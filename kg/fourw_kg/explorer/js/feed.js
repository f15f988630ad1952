// The live blog: one entry a moment, a page of them at a time.

import { isCorrected } from "fourw/corrections.js";
import { $, button, el, fill, joined } from "fourw/dom.js";
import { evidence } from "fourw/evidence.js";
import { history } from "fourw/history.js";
import { summary } from "fourw/post.js";
import { state, toggle, update } from "fourw/state.js";
import { format, iso, zone } from "fourw/time.js";
import { changeDetector, currentView, isKey, LEVELS } from "fourw/view.js";
import { count, number, STATUSES, support } from "fourw/words.js";

const PAGE = 50;

const listChanged = changeDetector();
const filtersChanged = changeDetector();
const choiceChanged = changeDetector();
let [list, start, end] = [[], 0, PAGE];
let opened;

export const badge = ({ status }) =>
  status !== "reported" && el("span", { class: `badge ${status}` }, STATUSES[status][0]);

/** Open or close an entry, keeping it still on the screen while another closes above it. */
function choose(moment) {
  const top = () => $(`moment-${moment.index}`).getBoundingClientRect().top;
  const before = top();
  toggle("moment", moment.iri);
  scrollBy(0, top() - before);
}

function entry(moment, { chosen, stories }) {
  const open = moment === chosen;
  const opener = (key, attributes, ...text) =>
    button(
      {
        ...attributes,
        "data-key": `${key} ${moment.iri}`,
        "aria-expanded": String(open),
        onclick: () => choose(moment),
      },
      text,
    );
  const classes = ["moment", moment.status, isKey(moment) && "key", open && "chosen"].filter(Boolean);
  const about = [stories.length > 1 && moment.story.title, moment.postCount > 0 && support(moment)];
  return el(
    "article",
    { id: `moment-${moment.index}`, "data-moment": moment.iri, class: classes.join(" ") },
    el("time", { datetime: iso(moment.begin), title: "First reported" }, format(moment.begin, "minute")),
    el(
      "div",
      {},
      badge(moment),
      isCorrected(moment) && el("span", { class: "badge" }, "Corrected"),
      (moment.revisedBy.length > 0 || moment.revisedElsewhere) && el("span", { class: "badge" }, "Revised later"),
      el("h4", { dir: "auto" }, opener("headline", { class: "headline" }, moment.headline)),
      summary(moment, isKey(moment) ? 2 : 1),
      history(moment),
      el(
        "p",
        { class: "small" },
        joined(
          [...about, opener("evidence", { class: "quiet", tabindex: -1 }, open ? "Hide evidence" : "Evidence")],
          " · ",
        ),
      ),
      open && evidence(moment),
    ),
  );
}

function more(hidden, words, extend) {
  const show = () => {
    const first = extend();
    draw(currentView());
    $(`moment-${first.index}`).querySelector("button").focus({ preventScroll: true });
  };
  return hidden > 0 && button({ class: "more", onclick: show }, `Show ${words} (${number(hidden)} more)`);
}

function draw(view) {
  const [before, after] = state.order === "newest" ? ["later", "earlier"] : ["earlier", "later"];
  const days = list.slice(start, end).map((moment) => format(moment.begin, "weekday"));
  const nothing = view.anyLevel.length ? "No moments at this level of detail." : "No moments to show.";
  fill(
    $("feed"),
    !list.length && el("p", { class: "empty" }, nothing),
    more(start, `${before} moments`, () => {
      start = Math.max(0, start - 3 * PAGE);
      return list[start];
    }),
    days.map((day, index) => [day !== days[index - 1] && el("h3", {}, day), entry(list[start + index], view)]),
    more(list.length - end, `${after} moments`, () => {
      end += 3 * PAGE;
      return list[end - 3 * PAGE];
    }),
  );
}

function drawLevels(view) {
  const choice = (level) => {
    const moments = view.anyLevel.filter((moment) => moment.importance >= level.least).length;
    const attributes = {
      "aria-pressed": String(level === view.level),
      "data-key": level.label,
      title: count(moments, "moment"),
    };
    return button(
      { ...attributes, onclick: () => update({ level: level.name }) },
      level.label,
      el("small", {}, ` ${number(moments)}`),
    );
  };
  fill($("levels"), LEVELS.map(choice));
  $("order").textContent = state.order === "newest" ? "Newest first" : "Oldest first";
}

function reveal(node) {
  const { top } = node.getBoundingClientRect();
  if (top < 0 || top > innerHeight - 120) scrollBy(0, top - innerHeight / 3);
}

/** Redraw, keeping still the entries that the reader has scrolled to. At the top, new ones come into sight. */
function keepingPlace(redraw) {
  const tops = () =>
    new Map(
      [...$("feed").querySelectorAll("article")].map((node) => [node.dataset.moment, node.getBoundingClientRect().top]),
    );
  const before = $("feed").getBoundingClientRect().top < 0 ? tops() : [];
  redraw();
  const after = tops();
  const [iri, top] = [...before].find(([key, was]) => was >= 0 && after.has(key)) ?? [...before].at(-1) ?? [];
  if (after.has(iri)) scrollBy(0, after.get(iri) - top);
}

/** A story that has changed keeps the same stretch of it in the list, and whichever of its ends were there. */
function follow(latest) {
  const position = (moment) => latest.findIndex(({ iri }) => iri === moment?.iri);
  const last = end >= list.length ? Math.min(latest.length, list.length + 3 * PAGE) : position(list[end - 1]) + 1;
  start = start && Math.max(0, position(list[start]));
  end = Math.max(last, start + PAGE);
}

export function drawFeed(view) {
  const refiltered = filtersChanged(view.filters, state.order);
  const relisted = listChanged(view.moments, state.order, zone());
  const latest = state.order === "newest" ? [...view.moments].reverse() : view.moments;
  if (refiltered) [start, end] = [0, PAGE];
  else if (relisted) follow(latest);
  list = latest;
  const position = list.indexOf(view.chosen);
  const beyond = view.chosen && (position < start || position >= end);
  if (beyond) [start, end] = [Math.max(0, position - 3), position + PAGE];
  if (relisted || beyond) {
    drawLevels(view);
    if (refiltered || beyond) draw(view);
    else keepingPlace(() => draw(view));
  } else if (opened !== view.chosen) {
    for (const moment of [opened, view.chosen].filter(Boolean)) {
      const [before, after] = [$(`moment-${moment.index}`), entry(moment, view)];
      before.className = after.className;
      fill(before, [...after.children]);
    }
  }
  opened = view.chosen;
  if (choiceChanged(state.moment, $("timeline").hidden) && view.chosen && !$("timeline").hidden)
    reveal($(`moment-${view.chosen.index}`));
  else if (refiltered) scrollBy(0, Math.min(0, $("summary").getBoundingClientRect().top));
}

$("order").addEventListener("click", () => toggle("order", "newest"));

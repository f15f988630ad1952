// The editor's queue: the moments that need a decision, worked through by keyboard.

import { data } from "fourw/data.js";
import { $, button, el, fill } from "fourw/dom.js";
import { posts } from "fourw/evidence.js";
import { badge } from "fourw/feed.js";
import { history } from "fourw/history.js";
import { tabs } from "fourw/page.js";
import { momentButtons } from "fourw/served/correct/moments.js";
import { state } from "fourw/state.js";
import { dateAndTime, zone } from "fourw/time.js";
import { changeDetector } from "fourw/view.js";
import { number, STATUSES, support } from "fourw/words.js";

const FEW = 3; // Up to this many accounts, as in the question to-check.
const KEYS = { c: "confirm", r: "retract", h: "hold", e: "edit", m: "merge" };
const MOVES = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
const NEEDS = [
  ({ status }) => status === "held",
  ({ status }) => status === "disputed",
  ({ status, accountCount, postCount }) => status === "reported" && (accountCount ?? postCount) <= FEW,
];

const [changed, shownChanged] = [changeDetector(), changeDetector()];
let queue = [];
let at = 0;

function reason(moment) {
  if (moment.status === "reported") return `It rests on only ${support(moment)}.`;
  const hold = moment.corrections.findLast(({ kind }) => kind === "hold");
  if (moment.status === "held" && hold) return `A journalist held it. ${hold.note ?? ""}`;
  return moment.detail.get("held_because") ?? STATUSES[moment.status][1];
}

function item(moment, place) {
  const open = place === at;
  const attributes = {
    class: "headline",
    "data-key": moment.iri,
    tabindex: open ? 0 : -1,
    "aria-expanded": String(open),
  };
  return el(
    "li",
    { class: open && "chosen" },
    el(
      "p",
      { class: "small" },
      badge(moment),
      dateAndTime(moment.begin),
      !state.story && data.stories.length > 1 && ` · ${moment.story.title}`,
    ),
    button({ ...attributes, dir: "auto", onclick: () => move(place) }, moment.headline),
    el("p", {}, reason(moment)),
    open && [
      el(
        "div",
        { class: "bar correcting" },
        momentButtons(moment, () => move(at)),
      ),
      history(moment),
      el("div", { class: "evidence", role: "group", "aria-label": "Its posts", tabindex: 0 }, posts(moment)),
    ],
  );
}

const draw = () =>
  fill($("queue"), queue.length ? queue.map(item) : el("li", { class: "empty" }, "Nothing needs a decision."));

function move(to) {
  at = Math.max(0, Math.min(queue.length - 1, to));
  draw();
  ($("queue").querySelector(".chosen .headline") ?? tabs.get("review")).focus({ preventScroll: true });
  $("queue").querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

/** The open moment stays open as the story changes. Once it is decided, the next takes its place. */
export function drawQueue() {
  if (changed(data, state.story, zone())) {
    const open = queue[at];
    const moments = data.moments.filter(({ story }) => !state.story || story.name === state.story);
    queue = NEEDS.flatMap((needs) => moments.filter(needs));
    const now = queue.findIndex(({ iri, status }) => iri === open?.iri && status === open.status);
    at = now < 0 ? Math.max(0, Math.min(at, queue.length - 1)) : now;
    tabs.get("review").textContent = queue.length ? `Review (${number(queue.length)})` : "Review";
  }
  if (!$("review").hidden && shownChanged(queue)) draw();
}

$("review").addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey } = event;
  const kind = KEYS[key.toLowerCase()];
  if (ctrlKey || metaKey || altKey || !(kind || MOVES[key])) return;
  event.preventDefault();
  if (kind) $("queue").querySelector(`.correcting [data-key^="${kind} "]`)?.click();
  else move(at + MOVES[key]);
});

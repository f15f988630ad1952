// The search box, the filters, the list of filters in use, and the reader's settings.

import { data } from "fourw/data.js";
import { $, button, el, fill } from "fourw/dom.js";
import { NO_FILTERS, state, update } from "fourw/state.js";
import { dateAndTime, period, zone, zoneName } from "fourw/time.js";
import { changeDetector, inStory, SUBJECT } from "fourw/view.js";
import { count, edgeWords, number, STATUSES } from "fourw/words.js";

const EVERY = { story: "All stories", who: "Anyone", what: "Any action", where: "Anywhere", status: "Any status" };
const GROUPS = { person: "People", organisation: "Organisations", place: "Places", unknown: "Other names" };

const changed = changeDetector();
const alphabet = new Intl.Collator("en");

const option = ([value, label]) => el("option", { value }, label);
const options = (pairs) => [...new Map(pairs)].sort((one, other) => alphabet.compare(one[1], other[1])).map(option);
const group = (label, pairs) => pairs.length > 0 && el("optgroup", { label }, options(pairs));

/** Two participants of one name are told apart by their stories. */
function whoChoices(moments, stories) {
  const people = [...new Set(moments.flatMap((moment) => moment.roles.map((role) => role.who)))];
  const uses = new Map();
  for (const { name } of people) uses.set(name, (uses.get(name) ?? 0) + 1);
  const pair = (who) => [who.iri, uses.get(who.name) > 1 ? `${who.name} (${who.moments[0].story.title})` : who.name];
  const others = stories.flatMap((story) => story.participants).filter(({ name }) => !uses.has(name));
  return [
    Object.entries(GROUPS).map(([kind, label]) => group(label, people.filter((who) => who.kind === kind).map(pair))),
    group("In no moment", others.map(pair)),
  ];
}

/** Two stories of one title are told apart by their names. */
export function storyChoices() {
  const shared = (title) => data.stories.filter((story) => story.title === title).length > 1;
  return data.stories.map(({ name, title }) => [name, shared(title) ? `${title} (${name})` : title]);
}

function choices(stories) {
  const moments = stories.length === 1 ? data.moments.filter(({ story }) => story === stories[0]) : data.moments;
  const places = [...new Set(moments.flatMap((moment) => moment.located))];
  const actions = moments.filter(({ action }) => action).map(({ action }) => [action.notation, action.label]);
  const subjects = moments.flatMap(({ concepts }) => concepts.map((name) => [SUBJECT + name, name]));
  const statuses = options(moments.map(({ status }) => [status, STATUSES[status][0]]));
  return {
    story: data.stories.length > 1 ? options(storyChoices()) : [],
    who: whoChoices(moments, stories),
    what: [group("Actions", actions), group("Subjects", subjects)],
    where: options(places.flatMap((place) => [[place.iri, place.name], ...Object.entries(place.within)])),
    status: statuses.length > 1 ? statuses : [],
  };
}

function timeWords({ since, until }) {
  if (Number.isNaN(since)) return !Number.isNaN(until) && `Until ${dateAndTime(until)}`;
  return Number.isNaN(until) ? `Since ${dateAndTime(since)}` : period(since, until);
}

/** Each filter in use: its words, and the change that lifts it. */
export function filtersInUse(view) {
  const chosen = (name) =>
    $(name).selectedOptions[0]?.textContent ?? data.participant.get(state[name])?.name ?? state[name];
  const prefixes = { story: "Story", who: "Who", what: "What", where: "Where", status: "Status" };
  return [
    [state.q.trim() && `“${state.q.trim()}”`, { q: "" }],
    ...Object.entries(prefixes).map(([name, prefix]) => [state[name] && `${prefix}: ${chosen(name)}`, { [name]: "" }]),
    [
      state.link &&
        (view.edge
          ? edgeWords(
              view.edge,
              view.edge.moments.map((index) => data.moments[index]),
            )
          : "A link that is not on this page"),
      { link: "" },
    ],
    [timeWords(view), { since: "", until: "" }],
    [view.level.name && view.level.label, { level: "" }],
  ].filter(([words]) => words);
}

function lift(change) {
  update(change);
  ($("chips").querySelector("button") ?? $("count")).focus({ preventScroll: true });
}

function drawChips(view) {
  const chips = filtersInUse(view).map(([words, change]) =>
    button({ class: "chip", "aria-label": `Remove filter: ${words}`, onclick: () => lift(change) }, words),
  );
  const clear = button({ class: "quiet", onclick: () => lift({ ...NO_FILTERS, level: "" }) }, "Clear all");
  fill(
    $("chips"),
    [...chips, ...(chips.length > 1 ? [clear] : [])].map((chip) => el("li", {}, chip)),
  );
  const total = count(data.moments.length, "moment");
  $("count").textContent = chips.length ? `${number(view.moments.length)} of ${total}` : total;
}

export function drawControls(view) {
  if (changed(data, state.story)) {
    for (const [name, list] of Object.entries(choices(view.stories))) {
      fill($(name), option(["", EVERY[name]]), list);
      $(name).hidden = $(name).options.length === 1;
    }
  }
  for (const name of ["q", "theme", ...Object.keys(EVERY)]) {
    if ($(name).value !== state[name]) $(name).value = state[name];
    $(name).classList.toggle("set", Boolean(state[name]));
  }
  if ($("tz").value !== zone()) {
    const zones = new Set([zone(), "UTC", ...Intl.supportedValuesOf("timeZone")]);
    fill(
      $("tz"),
      [...zones].map((name) => option([name, zoneName(name)])),
    );
  }
  drawChips(view);
}

$("count").tabIndex = -1;
$("q").addEventListener("input", () => update({ q: $("q").value }, { replace: Boolean(state.q) }));
for (const name of ["tz", "theme", ...Object.keys(EVERY)]) {
  // Each arrow key changes a list's value, and a run of them is one step for Back.
  let [byKey, again] = [false, false];
  for (const type of ["keydown", "pointerdown", "blur"]) {
    $(name).addEventListener(type, () => {
      byKey = type === "keydown";
      again &&= byKey;
    });
  }
  $(name).addEventListener("change", () => {
    update(name === "story" ? inStory($(name).value) : { [name]: $(name).value }, { replace: again });
    again = byKey;
  });
}

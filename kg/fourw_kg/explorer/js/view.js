// The moments that pass the reader's filters. Every part of the page draws from this one result.

import { data, findEdge } from "fourw/data.js";
import { $, isWide } from "fourw/dom.js";
import { FILTERS, NO_FILTERS, state, update } from "fourw/state.js";
import { plain, sought } from "fourw/words.js";

export const LEVELS = [
  { name: "key", label: "Key moments", least: data.keyImportance },
  { name: "main", label: "Main", least: data.keyImportance / 2 },
  { name: "", label: "All", least: 0 },
];

export const SUBJECT = "subject:"; // Marks a `what` that is a concept and not an action.

export const isKey = (moment) => moment.importance >= data.keyImportance;

export const textsOf = (moment) => [moment.headline, moment.summary, ...moment.posts.map((post) => post.text)];

export function searchable(moment) {
  moment.words ??= plain(textsOf(moment).join("\n"));
  return moment.words;
}

function tests({ q, story, who, what, where, status, link }) {
  const words = sought(q).map(plain);
  const linked = new Set(link ? findEdge(link)?.moments : []);
  const subject = what.startsWith(SUBJECT) && what.slice(SUBJECT.length);
  return [
    story && ((moment) => moment.story.name === story),
    status && ((moment) => moment.status === status),
    link && ((moment) => linked.has(moment.index)),
    who && ((moment) => moment.roles.some((role) => role.who.iri === who)),
    what && ((moment) => (subject ? moment.concepts.includes(subject) : moment.action?.notation === what)),
    where && ((moment) => moment.places.some((place) => place.iri === where || Object.hasOwn(place.within, where))),
    words.length && ((moment) => words.every((word) => searchable(moment).includes(word))),
  ].filter(Boolean);
}

const passing = (filters) => tests(filters).reduce((moments, test) => moments.filter(test), data.moments);

/** The change to another story, which keeps only the filters that find something there. */
export function inStory(story) {
  const kept = { ...NO_FILTERS, story };
  for (const name of ["who", "what", "where", "status", "link", "q"]) {
    if (passing({ ...kept, [name]: state[name] }).length) kept[name] = state[name];
  }
  const { least } = LEVELS.find(({ name }) => name === state.level) ?? LEVELS.at(-1);
  return { ...kept, level: passing(kept).some(({ importance }) => importance >= least) ? state.level : "" };
}

/** `lifted` gives filters to leave out, as empty strings. */
export function filtered(lifted) {
  const edge = state.link && findEdge(state.link);
  const level = LEVELS.find(({ name }) => name === state.level) ?? LEVELS.at(-1);
  const anyTime = passing({ ...state, ...lifted });
  const [since, until] = [Date.parse(state.since), Date.parse(state.until)];
  // A missing or unreadable end is NaN, which no time is before or after.
  const anyLevel = anyTime.filter(({ begin }) => !(begin < since || begin > until));
  const moments = anyLevel.filter((moment) => moment.importance >= level.least);
  const named = data.stories.filter((story) => story.name === state.story);
  const stories = named.length ? named : data.stories;
  return { moments, anyLevel, anyTime, stories, since, until, level, edge, shown: new Set(moments) };
}

const changed = changeDetector();
let last;

/** The current view. Its `moments` stay the same array until a filter changes, so parts can skip needless work. */
export function currentView() {
  const filters = JSON.stringify([state.level, FILTERS.map((name) => state[name])]);
  if (changed(filters, data)) last = { ...filtered(), filters };
  const chosen = data.moment.get(state.moment);
  return { ...last, chosen: last.shown.has(chosen) ? chosen : undefined };
}

/** Open a moment in the timeline, lifting the filters if they hide it. */
export function goTo(moment) {
  const lifted = currentView().shown.has(moment) ? {} : { ...NO_FILTERS, level: "" };
  if (lifted.who === "" && moment.roles.some((role) => role.who.iri === state.who)) lifted.who = state.who;
  update({ ...lifted, moment: moment.iri, view: isWide() ? state.view : "" });
}

/** Filter by a participant. On a narrow screen their card is in the timeline, which may not be the open view. */
export function showCard(who) {
  update({ who, link: "", view: isWide() ? state.view : "" });
  if (!isWide()) $("card").scrollIntoView();
}

/** A function that says whether its arguments differ from those of its last call. */
export function changeDetector() {
  let before = [];
  return (...now) => {
    const changed = now.some((value, index) => !Object.is(value, before[index]));
    before = now;
    return changed;
  };
}

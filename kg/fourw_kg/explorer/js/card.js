// The card of the participant whom the timeline is filtered by.

import { corrections } from "fourw/corrections.js";
import { data, edgeKey } from "fourw/data.js";
import { $, button, el, fill, isWebAddress, joined, link } from "fourw/dom.js";
import { facts, participantButton } from "fourw/evidence.js";
import { badge } from "fourw/feed.js";
import { summary } from "fourw/post.js";
import { swatch } from "fourw/shapes.js";
import { NO_FILTERS, state, update } from "fourw/state.js";
import { inDoubt } from "fourw/subgraph.js";
import { dateAndTime, zone } from "fourw/time.js";
import { changeDetector, goTo } from "fourw/view.js";
import { fieldName, KINDS } from "fourw/words.js";

const MOST_LINKS = 6;

const changed = changeDetector();

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

function sourceWords({ source, retrieved }) {
  const host = isWebAddress(source) && source.split("/")[2];
  const day = retrieved && new Date(retrieved).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return [
    source ? ["From ", link(source, host || source)] : "Source not recorded",
    day && `, as it stood on ${day}. It may not have held at the time of the story`,
    ".",
  ];
}

/** Attributes, with one credit under those that share a source and a day. */
function profile({ attributes }) {
  const value = (found) =>
    found.participant == null ? found.value : participantButton(data.participants[found.participant]);
  return grouped(attributes, ({ source, retrieved }) => `${source} ${retrieved}`).map(([, credited]) => [
    facts(
      grouped(credited, ({ name }) => name).map(([name, found]) => [fieldName(name), joined(found.map(value), ", ")]),
    ),
    el("p", { class: "small" }, sourceWords(credited[0])),
  ]);
}

function counted(label, moments, change) {
  const apply = () => update({ ...NO_FILTERS, level: "", who: state.who, ...change });
  return el(
    "span",
    { class: "counted" },
    button({ class: "name", "data-key": JSON.stringify(change), onclick: apply }, label),
    el("small", {}, ` ${moments.length}`),
  );
}

/** The participant's edges of one kind, which is how a keyboard reaches them. */
function links(who, kind) {
  const node = data.node.get(who.iri);
  const edges = data.network.edges.filter(
    (edge) => edge.kind === kind && (edge.source === node || edge.target === node),
  );
  const strongest = edges.sort((one, other) => other.moments.length - one.moments.length).slice(0, MOST_LINKS);
  const other = (edge) => (edge.source === node ? edge.target : edge.source);
  return joined(
    strongest.map((edge) =>
      counted(other(edge).label + (inDoubt(edge) ? " (disputed or held)" : ""), edge.moments, { link: edgeKey(edge) }),
    ),
    ", ",
  );
}

/** The chosen or latest moment, beside the last earlier one: on the same subject where there is one. */
function beforeAndNow(who, view) {
  const now = view.chosen ?? view.moments.at(-1);
  const earlier = who.moments.filter((moment) => now && moment.begin < now.begin);
  const alike = ({ action, concepts }) =>
    (action && action.notation === now.action?.notation) || concepts.some((name) => now.concepts.includes(name));
  const before = earlier.findLast(alike) ?? earlier.at(-1);
  const column = (heading, moment) =>
    el(
      "div",
      {},
      el("h4", {}, heading),
      el("p", { class: "small" }, `${dateAndTime(moment.begin)} · ${moment.story.name}`),
      badge(moment),
      button({ class: "headline", onclick: () => goTo(moment) }, moment.headline),
      summary(moment, 1),
    );
  return before && el("div", { class: "before-now" }, column("Reported before", before), column("Reported now", now));
}

export function drawCard(view) {
  const who = data.participant.get(state.who);
  if (!changed(who, view.moments, view.chosen, zone())) return;
  $("card").hidden = !who;
  if (!who) return;
  const stories = grouped(who.moments, (moment) => moment.story.name);
  const pages = [
    isWebAddress(who.article) && link(who.article, "Wikipedia"),
    who.wikidata &&
      link(`https://www.wikidata.org/wiki/${encodeURIComponent(who.wikidata)}`, `Wikidata ${who.wikidata}`),
  ];
  fill(
    $("card"),
    el("p", { class: "small" }, swatch(who.kind), " ", joined([KINDS[who.kind], pages], " · ")),
    el("h3", { id: "card-name", "data-key": "name", tabindex: -1, dir: "auto" }, who.name),
    facts([
      ["Also called", who.aliases.join(", ")],
      ["Within", Object.values(who.within).join(", ")],
      [
        "Moments in",
        joined(
          stories.map(([story, moments]) => counted(story, moments, { story })),
          ", ",
        ),
      ],
      ["Reported actions", links(who, "did")],
      ["On the receiving end", links(who, "done to")],
      ["Named with", links(who, "named together")],
    ]),
    profile(who),
    corrections("participant", who),
    beforeAndNow(who, view),
  );
}

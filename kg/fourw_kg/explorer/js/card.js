// The card of the participant whom the timeline is filtered by.

import { corrections } from "fourw/corrections.js";
import { data, edgeKey } from "fourw/data.js";
import { $, button, el, fill, grouped, isWebAddress, joined, link } from "fourw/dom.js";
import { facts, participantButton } from "fourw/evidence.js";
import { badge } from "fourw/feed.js";
import { summary } from "fourw/post.js";
import { swatch } from "fourw/shapes.js";
import { NO_FILTERS, state, update } from "fourw/state.js";
import { actionsOf, inDoubt } from "fourw/subgraph.js";
import { dateAndTime, zone } from "fourw/time.js";
import { changeDetector, goTo } from "fourw/view.js";
import { fieldName, KINDS } from "fourw/words.js";

const MOST_LINKS = 6;

const changed = changeDetector();

function sourceWords({ source, retrieved }) {
  const host = isWebAddress(source) && source.split("/")[2];
  const day = retrieved && new Date(retrieved).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return [
    source ? ["From ", link(source, host || source)] : "Source not recorded",
    day ? `, as it stood on ${day}` : ", with no date",
    ". It may not have held at the time of the story.",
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
  const apply = () => update({ ...NO_FILTERS, level: "", story: state.story, who: state.who, ...change });
  const attributes = { class: "name", "data-key": JSON.stringify(change), onclick: apply };
  return button(attributes, label, el("small", {}, `\u00a0${moments.length}`));
}

/** The participant's edges of one kind, which is how a keyboard reaches them. */
function links(who, own, wanted) {
  const [node, within] = [data.node.get(who.iri), new Set(own)];
  const link = ([edge, moments]) => {
    const other = edge.source === node ? edge.target : edge.source;
    const actions = edge.labelled ? `${actionsOf(moments).join(", ")}${other === edge.source ? " by" : ":"} ` : "";
    const doubt = inDoubt(moments) ? " (disputed or held)" : "";
    return counted(actions + other.label + doubt, moments, { link: edgeKey(edge) });
  };
  const found = data.network.edges
    .filter((edge) => (edge.source === node || edge.target === node) && wanted(edge, node))
    .map((edge) => [edge, edge.moments.map((index) => data.moments[index]).filter((moment) => within.has(moment))])
    .filter(([, moments]) => moments.length)
    .sort(([, one], [, other]) => other.length - one.length);
  return joined(found.slice(0, MOST_LINKS).map(link), ", ");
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
      el("p", { class: "small" }, `${dateAndTime(moment.begin)} · ${moment.story.title}`),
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
  const own = who.moments.filter(({ story }) => view.stories.includes(story));
  const stories = grouped(own, (moment) => moment.story);
  const elsewhere = grouped(who.moments, (moment) => moment.story).filter(([story]) => !view.stories.includes(story));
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
          stories.map(([story, moments]) => counted(story.title, moments, { story: story.name })),
          ", ",
        ),
      ],
      [
        "Also in",
        joined(
          elsewhere.map(([story]) => story.title),
          ", ",
        ),
      ],
      ["Reported actions", links(who, own, (edge, node) => !edge.dashes && edge.source === node)],
      ["On the receiving end", links(who, own, (edge, node) => !edge.dashes && edge.target === node)],
      ["Named with", links(who, own, (edge) => edge.dashes)],
    ]),
    profile(who),
    corrections("participant", who),
    beforeAndNow(who, view),
  );
}

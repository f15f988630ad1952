// The archive as the page holds it: the server's JSON, with positions in lists replaced by the things themselves.

import { $ } from "fourw/dom.js";

export let data;

const TRICKLE = 0.05; // The share of a story's posts, at each end, that its busy period may leave out.

function busyPeriod({ volume, postCount, begin, end }) {
  const reached = (share) => {
    let sum = 0;
    return volume.times.find((_, bin) => {
      sum += volume.counts[bin];
      return sum >= share * postCount;
    });
  };
  return postCount ? { begin: reached(TRICKLE), end: reached(1 - TRICKLE) + volume.step } : { begin, end };
}

export function load(raw) {
  const { stories, participants, moments, network } = raw;
  for (const story of stories) {
    const { volume } = story;
    let bin = 0;
    volume.times = volume.gaps.map((gap) => {
      bin += gap;
      return bin * volume.step;
    });
    story.participants = story.participants.map((who) => participants[who]);
    story.busy = busyPeriod(story);
  }
  const byIri = (things) => new Map(things.map((thing) => [thing.iri, thing]));
  const people = byIri(participants);
  const listed = (iri) => people.get(iri) ?? [];
  for (const participant of participants) participant.moments = [];
  for (const moment of moments) Object.assign(moment, { revisedBy: [], follows: [] });
  moments.forEach((moment, index) => {
    moment.index = index;
    moment.story = stories[moment.story];
    const { busy } = moment.story;
    [busy.begin, busy.end] = [Math.min(busy.begin, moment.begin), Math.max(busy.end, moment.begin)];
    moment.roles = moment.roles.map(([who, role, share]) => ({ who: participants[who], role, share }));
    moment.detail = new Map(moment.details);
    moment.places = moment.places.map((place) => participants[place]);
    moment.leadsTo = moment.leadsTo.map((later) => moments[later]);
    moment.revises = moments[moment.revises];
    moment.incident = moments[moment.incident];
    moment.revises?.revisedBy.push(moment);
    for (const later of moment.leadsTo) later.follows.push(moment);
    moment.venue = participants[moment.venue];
    moment.located = moment.places.flatMap((place) => [place, ...Object.keys(place.within).flatMap(listed)]);
    moment.mapped = [...new Set([...moment.located, moment.venue, ...moment.roles.map(({ who }) => who)])].filter(
      (place) => place?.coordinates,
    );
    for (const { who } of moment.roles) who.moments.push(moment);
  });
  for (const edge of network.edges) {
    edge.source = network.nodes[edge.from];
    edge.target = network.nodes[edge.to];
    edge.dashes = edge.kind === "named together";
    edge.labelled = !edge.dashes && edge.source.group !== "action" && edge.target.group !== "action";
    edge.pair = String([edge.from, edge.to].sort());
  }
  data = { ...raw, participant: people, moment: byIri(moments), node: byIri(network.nodes) };
}

/** Do some work on other data, and put the page's own back. */
export function borrowing(raw, work) {
  const own = data;
  try {
    load(raw);
    return work();
  } finally {
    data = own;
  }
}

/** How an edge is written in the address. No IRI holds a space. */
export const edgeKey = (edge) => `${edge.source.iri} ${edge.target.iri} ${edge.kind}`;

export function findEdge(key) {
  const [source, target] = key.split(" ", 2).map((iri) => data.node.get(iri));
  return data.network.edges.find((edge) => edge.source === source && edge.target === target && edgeKey(edge) === key);
}

load(JSON.parse($("data").textContent));

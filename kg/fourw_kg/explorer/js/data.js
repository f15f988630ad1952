// The archive as the page holds it: the server's JSON, with positions in lists replaced by the things themselves.

import { $ } from "fourw/dom.js";

export let data;

export function load(raw) {
  const { stories, participants, moments, network } = raw;
  for (const { volume } of stories) {
    let bin = 0;
    volume.times = volume.gaps.map((gap) => {
      bin += gap;
      return bin * volume.step;
    });
  }
  for (const participant of participants) participant.moments = [];
  moments.forEach((moment, index) => {
    moment.index = index;
    moment.story = stories[moment.story];
    moment.roles = moment.roles.map(([who, role, share]) => ({ who: participants[who], role, share }));
    moment.places = moment.places.map((place) => participants[place]);
    moment.venue = participants[moment.venue];
    moment.located = moment.venue ? [...moment.places, moment.venue] : moment.places;
    for (const { who } of moment.roles) who.moments.push(moment);
  });
  for (const edge of network.edges) {
    edge.source = network.nodes[edge.from];
    edge.target = network.nodes[edge.to];
  }
  const byIri = (things) => new Map(things.map((thing) => [thing.iri, thing]));
  data = { ...raw, participant: byIri(participants), moment: byIri(moments), node: byIri(network.nodes) };
}

/** How an edge is written in the address. No IRI holds a space. */
export const edgeKey = (edge) => `${edge.source.iri} ${edge.target.iri} ${edge.kind}`;

export function findEdge(key) {
  const [source, target] = key.split(" ", 2).map((iri) => data.node.get(iri));
  return data.network.edges.find((edge) => edge.source === source && edge.target === target && edgeKey(edge) === key);
}

load(JSON.parse($("data").textContent));

// The part of the network that is worth drawing for a view.

import { data } from "fourw/data.js";
import { state } from "fourw/state.js";

const DOTTED_EACH = 2; // Beyond each node's strongest few, lines for being named together only make a hairball.
const BOTH_ENDS = 2; // An arrow from one participant to another counts for this much more than an action alone.

/** The nodes and edges with a moment in the view, each with those moments, and the weightiest first. */
export function weigh(moments) {
  const shown = new Map(moments.map((moment) => [moment.index, moment]));
  const weighed = (parts) =>
    parts
      .flatMap((part) => {
        const own = part.moments.flatMap((index) => shown.get(index) ?? []);
        const weight = own.reduce((sum, { importance }) => sum + 0.1 + importance ** 2, 0);
        return own.length ? { part, moments: own, weight: weight * (part.labelled ? BOTH_ENDS : 1) } : [];
      })
      .sort((one, other) => other.weight - one.weight);
  return { nodes: weighed(data.network.nodes), edges: weighed(data.network.edges) };
}

export const actionsOf = (moments) => [...new Set(moments.flatMap(({ action }) => action?.label ?? []))];

export const inDoubt = (moments) => moments.every(({ status }) => ["disputed", "held"].includes(status));

export const figuresIn = (part, moment) => part.moments.includes(moment?.index);

const isChosen = ({ part }) => part.source.iri === state.who || part.target.iri === state.who;

/** Whether to draw who was named together: as the reader says, or else when there would be too little without it. */
export function wantsNamed({ edges }, link) {
  if (state.named) return state.named === "on";
  const acts = edges.filter(({ part }) => !part.dashes);
  return Boolean(link?.dashes) || (state.who ? !acts.some(isChosen) : acts.length < data.network.enough);
}

/** The weightiest edges that join no more than `most` nodes, beginning with those that the reader has chosen. */
export function strongest(weighed, most, named, link) {
  const rank = (edge) => (edge.part === link ? 0 : isChosen(edge) ? 1 : 3) + Number(edge.part.dashes);
  const layers = weighed.edges
    .filter(({ part }) => named || !part.dashes)
    .sort((one, other) => rank(one) - rank(other));
  const [dotted, pairs] = [new Map(), new Set()]; // By each node that is drawn, and for each two that are joined.
  const edges = layers.filter(({ part: { source, target, dashes, pair } }) => {
    const ends = [source, target];
    if (dotted.size + ends.filter((end) => !dotted.has(end)).length > most) return false;
    if (dashes && (pairs.has(pair) || ends.every((end) => dotted.get(end) >= DOTTED_EACH))) return false;
    for (const end of ends) dotted.set(end, (dotted.get(end) ?? 0) + Number(dashes));
    return pairs.add(pair);
  });
  const linked = new Set(layers.flatMap(({ part }) => [part.source, part.target]));
  const alone = named ? weighed.nodes.filter(({ part }) => !linked.has(part)) : [];
  const nodes = weighed.nodes.filter(({ part }) => dotted.has(part));
  return { nodes: [...nodes, ...alone.slice(0, most - nodes.length)], edges, total: linked.size + alone.length };
}

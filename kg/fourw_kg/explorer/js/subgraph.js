// The part of the network that is worth drawing for a view.

import { data } from "fourw/data.js";
import { state } from "fourw/state.js";

const EDGES_EACH = { did: 3, named: 2 }; // Beyond each node's strongest few, edges only make a hairball.
const STANDING = { concept: 0.4, unknown: 0.6 };
const ACTING = 3; // Doing something counts for this much more than being named.

/** The nodes and edges with a moment in the view, each with how many, and the nodes ranked by how much they figure. */
export function weigh(moments) {
  const worth = new Float64Array(data.moments.length);
  for (const moment of moments) worth[moment.index] = 0.1 + moment.importance ** 2;
  const weighed = (parts) => {
    const found = [];
    for (const part of parts) {
      let [count, weight] = [0, 0];
      for (const index of part.moments) {
        if (worth[index]) count += 1;
        weight += worth[index];
      }
      if (count) found.push({ part, count, weight });
    }
    return found;
  };
  const [nodes, edges] = [weighed(data.network.nodes), weighed(data.network.edges)];
  const acted = new Float64Array(data.network.nodes.length);
  const linked = new Uint8Array(data.network.nodes.length);
  for (const { part, weight } of edges) {
    linked[part.from] = linked[part.to] = 1;
    if (part.kind !== "did") continue;
    acted[part.from] += weight;
    acted[part.to] += weight;
  }
  for (const node of nodes) {
    const named = node.part.group === "action" ? node.weight / 5 : node.weight;
    node.weight = (named + ACTING * acted[node.part.id]) * (STANDING[node.part.group] ?? 1);
  }
  return { nodes: nodes.sort((one, other) => other.weight - one.weight), edges, linked };
}

/** Whether all that the view, or else the whole page, has for a node or edge is disputed or held for review. */
export const inDoubt = (part, shown) =>
  part.moments
    .map((index) => data.moments[index])
    .every((moment) => ["disputed", "held"].includes(moment.status) || (shown && !shown.has(moment)));

export const figuresIn = (part, moment) => part.moments.includes(moment?.index);

/** The top nodes and their strongest edges. The participant and the edge that the reader has chosen are among them. */
export function strongest(weighed, most, edge) {
  const wanted = (part) => part.iri === state.who || part === edge?.source || part === edge?.target;
  const nodes = weighed.nodes.filter(({ part }, rank) => rank < most || wanted(part));
  const room = new Map(nodes.map(({ part }) => [part.id, { ...EDGES_EACH }]));
  const among = weighed.edges.filter(({ part }) => room.has(part.from) && room.has(part.to));
  const edges = among
    .sort((one, other) => other.weight - one.weight)
    .filter(({ part }) => {
      const [sort, from, to] = [part.dashes ? "named" : "did", room.get(part.from), room.get(part.to)];
      if (from[sort] <= 0 && to[sort] <= 0 && part !== edge) return false;
      // A subject takes the whole allowance, so that each participant is tied to one at most.
      const cost = part.target.group === "concept" ? 2 : 1;
      from[sort] -= cost;
      to[sort] -= cost;
      return true;
    });
  // A node whose every link is to something undrawn would look unconnected, so it waits for more detail.
  const drawn = new Set(edges.flatMap(({ part }) => [part.source, part.target]));
  const stranded = ({ part }) => edges.length > 0 && weighed.linked[part.id] && !drawn.has(part) && !wanted(part);
  return { nodes: nodes.filter((node) => !stranded(node)), edges };
}

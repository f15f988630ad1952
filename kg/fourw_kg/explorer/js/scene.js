// What the network pane draws for a view: which nodes and edges, how large, how bright, and where.

import { data } from "fourw/data.js";
import { LABEL_HEIGHT, textWidth } from "fourw/labels.js";
import { freeSpot, layout } from "fourw/layout.js";
import { BULK } from "fourw/shapes.js";
import { state } from "fourw/state.js";
import { actionsOf, figuresIn, inDoubt, strongest, wantsNamed, weigh } from "fourw/subgraph.js";
import { changeDetector } from "fourw/view.js";
import { shortened } from "fourw/words.js";

export const ROOM = 6500; // The square pixels that a labelled node needs.

const [momentsChanged, baseChanged] = [changeDetector(), changeDetector()];
let weighed;
let base;

function sized(node, heaviest) {
  const { label, group, moments } = node.part;
  const text = shortened(label, 24);
  const size = (group === "action" ? 4 : 5 + 8 * Math.sqrt(Math.min(1, node.moments.length / heaviest))) * BULK[group];
  const width = Math.max(textWidth(text), 2 * size) + 14;
  return { ...node, text, size, first: moments[0], width, height: 2 * (size + LABEL_HEIGHT) };
}

function laidOut(view, most, frame) {
  const named = wantsNamed(weighed, view.edge);
  const { nodes, edges, total } = strongest(weighed, most, named, view.edge);
  const heaviest = Math.max(4, ...nodes.map((node) => node.moments.length));
  const scale = Math.min(1, Math.sqrt((frame.width * frame.height) / ROOM / nodes.length));
  const field = { width: frame.width / scale, height: frame.height / scale };
  const order = new Map(nodes.map(({ part }, index) => [part.id, index]));
  const links = edges.map(({ part }) => ({
    from: order.get(part.from),
    to: order.get(part.to),
    length: part.labelled ? 1.3 : part.dashes ? 1 : 0.7,
  }));
  const boxes = nodes.map((node) => sized(node, heaviest));
  const key = `${view.filters} ${field.width} ${field.height} ${nodes.map(({ part }) => part.iri)} ${edges.length}`;
  const acts = edges.filter(({ part }) => !part.dashes);
  const steps = [...new Set((named ? nodes : acts).flatMap(({ moments }) => moments))];
  steps.sort((one, other) => one.index - other.index);
  return { nodes: layout(boxes, links, field), edges, total, named, steps, heaviest, scale, field, key };
}

/** A chosen moment's edges join those already drawn, and their nodes stay where they are. */
function withChosen(chosen) {
  const drawn = new Set([...base.nodes, ...base.edges].map(({ part }) => part));
  const missing = ({ part }) => figuresIn(part, chosen) && !drawn.has(part);
  const edges = weighed.edges.filter((edge) => missing(edge) && (!edge.part.dashes || base.named));
  const ends = new Set(edges.flatMap(({ part }) => [part.source, part.target]));
  const nodes = [...base.nodes];
  for (const found of weighed.nodes.filter((node) => missing(node) && ends.has(node.part))) {
    const node = sized(found, base.heaviest);
    const company = nodes.filter(({ part }) => figuresIn(part, chosen));
    nodes.push({ ...node, ...freeSpot(node, company, nodes, base.field) });
  }
  return { nodes, edges: [...base.edges, ...edges] };
}

/** The network as it stood at a step. Everything has the place that it has at the end. */
function upTo(step) {
  const then = (found) =>
    found
      .map((one) => ({ ...one, moments: one.moments.filter(({ index }) => index <= step.index) }))
      .filter(({ moments }) => moments.length);
  const edges = then(base.edges);
  const ends = new Set(edges.flatMap(({ part }) => [part.source, part.target]));
  return { nodes: then(base.nodes).filter(({ part }) => base.named || ends.has(part)), edges };
}

function styled(edge) {
  const { part, moments } = edge;
  const [first, ...others] = part.labelled ? actionsOf(moments) : [];
  return {
    ...edge,
    text: first && shortened(first, 18) + (others.length ? ` +${others.length}` : ""),
    width: (part.dashes ? 1 : 1.3) + 1.5 * Math.min(1, (moments.length - 1) / base.heaviest),
    ink: part.dashes ? "named" : inDoubt(moments) ? "doubted" : "did",
  };
}

/** The scene's `key` changes only when the nodes have been laid out afresh. */
export function sceneOf(view, most, frame) {
  if (momentsChanged(view.moments)) weighed = weigh(view.moments);
  if (baseChanged(weighed, most, state.named, frame.width, frame.height)) base = laidOut(view, most, frame);
  const step = base.steps.find((moment) => moment === data.moment.get(state.step));
  const { nodes, edges } = step ? upTo(step) : view.chosen ? withChosen(view.chosen) : base;
  const lit = !step && nodes.some(({ part }) => figuresIn(part, view.chosen)) && view.chosen;
  const look = ({ part }) => ({ faint: Boolean(lit) && !figuresIn(part, lit), fresh: figuresIn(part, step) });
  // In a crowd, nodes shrink less than the gaps between them do, or they would vanish.
  return {
    ...base,
    frame,
    step,
    nodes: nodes.map((node) => ({ ...node, ...look(node), size: node.size / base.scale ** 0.6 })),
    edges: edges.map((edge) => ({ ...styled(edge), ...look(edge) })),
  };
}

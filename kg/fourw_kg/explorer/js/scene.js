// What the network pane draws for a view: which nodes and edges, how large, how bright, and where.

import { LABEL_HEIGHT, textWidth } from "fourw/labels.js";
import { freeSpot, layout } from "fourw/layout.js";
import { BULK } from "fourw/shapes.js";
import { figuresIn, inDoubt, strongest, weigh } from "fourw/subgraph.js";
import { changeDetector } from "fourw/view.js";
import { shortened } from "fourw/words.js";

export const ROOM = 6500; // The square pixels that a labelled node needs.

const [momentsChanged, baseChanged] = [changeDetector(), changeDetector()];
let weighed;
let base;

function sized(node, heaviest) {
  const text = shortened(node.part.label, 24);
  const size = (4 + 9 * Math.sqrt(Math.min(1, node.count / heaviest))) * BULK[node.part.group];
  return {
    ...node,
    text,
    size,
    first: node.part.moments[0],
    width: Math.max(textWidth(text), 2 * size) + 14,
    height: 2 * (size + LABEL_HEIGHT),
  };
}

function laidOut(view, most, frame) {
  const { nodes, edges } = strongest(weighed, most, view.edge);
  const heaviest = Math.max(2, ...nodes.map((node) => node.count));
  const scale = Math.min(1, Math.sqrt((frame.width * frame.height) / ROOM / nodes.length));
  const field = { width: frame.width / scale, height: frame.height / scale };
  const order = new Map(nodes.map(({ part }, index) => [part.id, index]));
  const links = edges.map(({ part }) => ({
    from: order.get(part.from),
    to: order.get(part.to),
    length: part.dashes ? 1 : 0.8,
  }));
  const boxes = nodes.map((node) => sized(node, heaviest));
  const key = `${view.filters} ${field.width} ${field.height} ${nodes.map(({ part }) => part.iri)} ${edges.length}`;
  return { nodes: layout(boxes, links, field), edges, heaviest, scale, field, key };
}

/** A chosen moment's nodes and edges join those already drawn, which stay where they are. Its subjects do not. */
function withChosen(chosen) {
  const belongs = (drawn, subject) => (found) =>
    figuresIn(found.part, chosen) && !subject(found.part) && !drawn.has(found.part);
  const parts = (found) => new Set(found.map(({ part }) => part));
  const nodes = [...base.nodes];
  for (const missing of weighed.nodes.filter(belongs(parts(nodes), (node) => node.group === "concept"))) {
    const node = sized(missing, base.heaviest);
    const company = nodes.filter(({ part }) => figuresIn(part, chosen));
    nodes.push({ ...node, ...freeSpot(node, company, nodes, base.field) });
  }
  const edges = weighed.edges.filter(belongs(parts(base.edges), (edge) => edge.target.group === "concept"));
  return { nodes, edges: [...base.edges, ...edges] };
}

/** The scene's `key` changes only when the nodes have been laid out afresh. */
export function sceneOf(view, most, frame) {
  if (momentsChanged(view.moments)) weighed = weigh(view.moments);
  if (baseChanged(weighed, most, frame.width, frame.height)) base = laidOut(view, most, frame);
  const { nodes, edges } = view.chosen ? withChosen(view.chosen) : base;
  const faint = (part) => Boolean(view.chosen) && !figuresIn(part, view.chosen);
  const width = ({ part, count }) => (part.dashes ? 1 : 1.3) + 1.5 * Math.min(1, (count - 1) / base.heaviest);
  const ink = (part) => (part.dashes ? "named" : inDoubt(part, view.shown) ? "doubted" : "did");
  // In a crowd, nodes shrink less than the gaps between them do, or they would vanish.
  return {
    frame,
    key: base.key,
    scale: base.scale,
    total: weighed.nodes.length,
    nodes: nodes.map((node) => ({ ...node, size: node.size / base.scale ** 0.6, faint: faint(node.part) })),
    edges: edges.map((edge) => ({ ...edge, width: width(edge), faint: faint(edge.part), ink: ink(edge.part) })),
  };
}

// The network pane: vis-network draws the shapes and edges, and the labels are buttons laid over them.

import { data, edgeKey } from "fourw/data.js";
import { $, button, colour, el, fill } from "fourw/dom.js";
import { boxStyle, LABEL_HEIGHT, placeAround, textWidth } from "fourw/labels.js";
import { layout } from "fourw/layout.js";
import { BULK, edgeSwatch, swatch } from "fourw/shapes.js";
import { state, toggle, update } from "fourw/state.js";
import { figuresIn, strongest, weigh } from "fourw/subgraph.js";
import { changeDetector, SUBJECT } from "fourw/view.js";
import { count, edgeWords, KINDS, number, shortened } from "fourw/words.js";

const DETAILS = [8, 12, 16, 20, 25, 30, 40, 60, 100, 200, 400, 800, 1600];
const ROOM = 6500; // The square pixels that a labelled node needs.
export const FAINT = 0.18;

const [momentsChanged, viewChanged, nodesChanged] = [changeDetector(), changeDetector(), changeDetector()];
const placesChanged = changeDetector();
let network;
let weighed;
let redrawing = false;
let scene = { nodes: [], edges: [] };

/** The filter that a node stands for, as a name and a value. */
function filterOf({ group, iri, label, moments }) {
  if (group === "action") return ["what", data.moments[moments[0]].action.notation];
  return group === "concept" ? ["what", SUBJECT + label] : ["who", iri];
}

/** The network as it stands on the screen, in pixels. */
export function onScreen() {
  const [positions, scale] = [network.getPositions(), network.getScale()];
  const nodes = scene.nodes.map((node) => ({
    ...node,
    ...network.canvasToDOM(positions[node.part.id]),
    radius: node.size * scale,
    spokes: [],
  }));
  const at = new Map(nodes.map((node) => [node.part, node]));
  const edges = scene.edges.map((edge) => ({ ...edge, from: at.get(edge.part.source), to: at.get(edge.part.target) }));
  for (const { from, to, part } of edges) {
    const [length, weight] = [Math.hypot(to.x - from.x, to.y - from.y), part.dashes ? 1 : 4];
    const [across, down] = [(to.x - from.x) / length, (to.y - from.y) / length];
    from.spokes.push({ across, down, weight });
    to.spokes.push({ across: -across, down: -down, weight });
  }
  const litFirst = [...nodes].sort((one, other) => one.faint - other.faint);
  return { frame: scene.frame, nodes, edges, labels: placeAround(litFirst, scene.frame) };
}

function drawLabels() {
  if (
    redrawing ||
    !placesChanged(scene, JSON.stringify([network.getPositions(), network.getViewPosition(), network.getScale()]))
  )
    return;
  const label = ({ part, text, box, faint, count: moments }) => {
    const [name, value] = filterOf(part);
    const attributes = {
      class: `${part.group}${faint ? " faint" : ""}`,
      style: boxStyle(box),
      title: `${part.label}: ${KINDS[part.group].toLowerCase()}, ${count(moments, "moment")}`,
      "aria-pressed": String(state[name] === value),
      "data-key": part.iri,
    };
    return button({ ...attributes, onclick: () => toggle(name, value) }, text);
  };
  fill($("graph-labels"), onScreen().labels.map(label));
}

function tip(words) {
  $("graph-tip").hidden = !words;
  $("graph-tip").textContent = words;
  $("graph").style.cursor = words ? "pointer" : "";
}

function start() {
  network = new vis.Network($("graph"), {}, data.network.options);
  $("graph").firstChild.removeAttribute("tabindex");
  const edgeAt = (id) => scene.edges[id];
  network.on("afterDrawing", drawLabels);
  network.on("click", ({ nodes, edges }) => {
    if (nodes.length) toggle(...filterOf(data.network.nodes[nodes[0]]));
    else if (edges.length) toggle("link", edgeKey(edgeAt(edges[0]).part));
  });
  network.on("hoverNode", ({ node }) => tip(data.network.nodes[node].label));
  network.on("hoverEdge", ({ edge }) =>
    tip(`${edgeWords(edgeAt(edge).part)} (${count(edgeAt(edge).count, "moment")})`),
  );
  for (const event of ["blurNode", "blurEdge"]) network.on(event, () => tip(""));
  // The wheel scrolls the page, as readers expect. With Ctrl, which is also how a trackpad pinches, it zooms.
  $("graph").addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true });
  $("graph-in").addEventListener("click", () => network.moveTo({ scale: network.getScale() * 1.5 }));
  $("graph-out").addEventListener("click", () => network.moveTo({ scale: network.getScale() / 1.5 }));
}

function positions(nodes, edges, frame, zoom) {
  const order = new Map(nodes.map(({ part }, index) => [part.id, index]));
  const sizes = nodes.map(({ text, size }) => ({
    width: Math.max(textWidth(text), 2 * size) + 14,
    height: 2 * size + 2 * LABEL_HEIGHT,
  }));
  const links = edges.map(({ part }) => ({
    from: order.get(part.from),
    to: order.get(part.to),
    length: part.dashes ? 1 : 0.8,
  }));
  const boxes = layout(sizes, links, { width: frame.width / zoom, height: frame.height / zoom });
  return Object.fromEntries(nodes.map(({ part }, index) => [part.id, { x: boxes[index].x, y: boxes[index].y }]));
}

function paint(places) {
  const inks = Object.fromEntries([...Object.keys(KINDS), "paper", "did", "named"].map((name) => [name, colour(name)]));
  const nodes = scene.nodes.map(({ part, size, faint }) => {
    const [hollow, ink] = [part.group === "concept", inks[part.group]];
    const color = { background: hollow ? inks.paper : ink, border: hollow ? ink : inks.paper };
    return {
      id: part.id,
      shape: part.shape,
      size,
      color,
      borderWidth: 1.5,
      opacity: faint ? FAINT : 1,
      ...places[part.id],
    };
  });
  const edges = scene.edges.map(({ part: { from, to, dashes, arrows }, width, faint }, id) => ({
    ...{ id, from, to, width },
    dashes: dashes ? [2, 3] : false,
    arrows: { to: { enabled: arrows === "to", scaleFactor: 0.45 } },
    color: { color: dashes ? inks.named : inks.did, opacity: faint ? FAINT : 1 },
  }));
  network.setData({ nodes, edges });
}

/** The legend's entries for what is drawn: an icon and its words. */
export function legend() {
  const kinds = Object.keys(KINDS).filter((kind) => scene.nodes.some(({ part }) => part.group === kind));
  const drawn = (dashed) => scene.edges.some(({ part }) => Boolean(part.dashes) === dashed);
  return [
    ...kinds.map((kind) => [swatch(kind), KINDS[kind]]),
    drawn(false) && [edgeSwatch(false), "Did, or done to"],
    drawn(true) && [edgeSwatch(true), "Named together"],
  ].filter(Boolean);
}

function drawKey(most) {
  fill(
    $("legend"),
    legend().map((parts) => el("li", {}, parts)),
  );
  const reaching = (wanted) => DETAILS.findIndex((detail) => detail >= Math.min(wanted, DETAILS.at(-1)));
  const words = `${number(scene.nodes.length)} of ${number(weighed.nodes.length)} shown`;
  Object.assign($("nodes"), { max: reaching(weighed.nodes.length), value: reaching(most), ariaValueText: words });
  $("nodes-shown").textContent = words;
  $("graph-empty").hidden = scene.nodes.length > 0;
}

export function drawNetwork(view) {
  const frame = { width: $("graph").clientWidth, height: $("graph").clientHeight };
  const fitting = (frame.width * frame.height) / ROOM;
  const most = Math.min(
    Number(state.nodes) || (DETAILS.findLast((detail) => detail <= fitting / 2) ?? 8),
    DETAILS.at(-1),
  );
  if (!frame.width || !viewChanged(view.moments, view.chosen, most, frame.width, frame.height, colour("paper"))) return;
  if (!network) start();
  if (momentsChanged(view.moments)) weighed = weigh(view.moments);
  const { nodes, edges, spare } = strongest(weighed, most, view);
  const heaviest = Math.max(2, ...nodes.map((node) => node.count));
  const faint = (part) => Boolean(view.chosen) && !figuresIn(part, view.chosen);
  const size = ({ part, count }) => (4 + 9 * Math.sqrt(count / heaviest)) * BULK[part.group];
  const width = ({ part, count }) => (part.dashes ? 1 : 1.3) + 1.5 * ((count - 1) / heaviest);
  // A choice that only lights nodes up leaves them where they are, even if the reader has dragged them.
  const moved = nodesChanged(nodes.map(({ part }) => part.iri).join(), view.filters, frame.width, frame.height);
  const camera = moved
    ? { position: { x: 0, y: 0 }, scale: Math.min(1, Math.sqrt(fitting / nodes.length)) }
    : { position: network.getViewPosition(), scale: network.getScale() };
  const sized = nodes.map((node) => ({
    ...node,
    text: shortened(node.part.label, 24),
    size: size(node),
    faint: faint(node.part),
  }));
  const places = moved ? positions(sized, edges, frame, camera.scale) : network.getPositions();
  redrawing = true;
  scene = {
    frame,
    nodes: sized,
    edges: [...edges, ...spare].map((edge) => ({ ...edge, width: width(edge), faint: faint(edge.part) })),
  };
  network.setSize(`${frame.width}px`, `${frame.height}px`);
  paint(places);
  network.moveTo(camera);
  redrawing = false;
  drawLabels();
  tip("");
  drawKey(most);
}

$("nodes").addEventListener("input", () => update({ nodes: String(DETAILS[$("nodes").value]) }, { replace: true }));

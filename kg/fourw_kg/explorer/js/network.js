// The network pane: vis-network draws the shapes and edges, and the labels are buttons laid over them.

import { data, edgeKey } from "fourw/data.js";
import { $, button, colour, el, fill } from "fourw/dom.js";
import { boxStyle, placeAround } from "fourw/labels.js";
import { ROOM, sceneOf } from "fourw/scene.js";
import { edgeSwatch, swatch } from "fourw/shapes.js";
import { state, toggle, update } from "fourw/state.js";
import { changeDetector, SUBJECT } from "fourw/view.js";
import { count, edgeWords, KINDS, number } from "fourw/words.js";

const DETAILS = [8, 12, 16, 20, 25, 30, 40, 60, 100, 200, 400, 800, 1600];
const EDGES = { did: "Did what, to whom, where", doubted: "Only disputed or held", named: "Named together" };
export const FAINT = 0.18;

const [viewChanged, placesChanged] = [changeDetector(), changeDetector()];
let network;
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
  network.on("hoverEdge", ({ edge }) => {
    const { part, ink, count: moments } = edgeAt(edge);
    tip(`${edgeWords(part)} (${count(moments, "moment")}${ink === "doubted" ? ", disputed or held" : ""})`);
  });
  for (const event of ["blurNode", "blurEdge"]) network.on(event, () => tip(""));
  // The wheel scrolls the page, as readers expect. With Ctrl, which is also how a trackpad pinches, it zooms.
  $("graph").addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true });
  $("graph-in").addEventListener("click", () => network.moveTo({ scale: network.getScale() * 1.5 }));
  $("graph-out").addEventListener("click", () => network.moveTo({ scale: network.getScale() / 1.5 }));
}

function paint(dragged) {
  const inks = Object.fromEntries(
    [...Object.keys(KINDS), "paper", "did", "doubted", "named"].map((name) => [name, colour(name)]),
  );
  const nodes = scene.nodes.map(({ part, size, faint, x, y }) => {
    const [hollow, ink] = [part.group === "concept", inks[part.group]];
    const color = { background: hollow ? inks.paper : ink, border: hollow ? ink : inks.paper };
    return {
      id: part.id,
      shape: part.shape,
      size,
      color,
      borderWidth: hollow || scene.scale > 0.5 ? 1.5 : 0,
      opacity: faint ? FAINT : 1,
      x,
      y,
      ...dragged[part.id],
    };
  });
  const chosen = scene.nodes.some(({ faint }) => faint);
  const edges = scene.edges.map(({ part: { from, to, dashes, arrows }, width, faint, ink }, id) => ({
    ...{ id, from, to, width },
    dashes: dashes ? [2, 3] : false,
    arrows: { to: { enabled: arrows === "to", scaleFactor: 0.45 } },
    color: { color: inks[ink], opacity: faint ? FAINT * scene.scale : chosen ? 1 : scene.scale },
  }));
  network.setData({ nodes, edges });
}

/** The legend's entries for what is drawn: an icon and its words. */
export function legend() {
  const kinds = Object.keys(KINDS).filter((kind) => scene.nodes.some(({ part }) => part.group === kind));
  const inks = Object.keys(EDGES).filter((ink) => scene.edges.some((edge) => edge.ink === ink));
  return [...kinds.map((kind) => [swatch(kind), KINDS[kind]]), ...inks.map((ink) => [edgeSwatch(ink), EDGES[ink]])];
}

function drawKey(most) {
  fill(
    $("legend"),
    legend().map((parts) => el("li", {}, parts)),
  );
  const reaching = (wanted) => DETAILS.findIndex((detail) => detail >= Math.min(wanted, DETAILS.at(-1)));
  const words = `${number(scene.nodes.length)} of ${number(scene.total)} shown`;
  Object.assign($("nodes"), { max: reaching(scene.total), value: reaching(most), ariaValueText: words });
  $("nodes-shown").textContent = words;
  $("nodes").parentElement.hidden = scene.total <= DETAILS[0];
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
  const before = scene.key;
  scene = sceneOf(view, most, frame);
  // Lighting nodes up leaves them as they are, even if the reader has dragged or zoomed.
  const kept = scene.key === before;
  const camera = kept
    ? { position: network.getViewPosition(), scale: network.getScale() }
    : { position: { x: 0, y: 0 }, scale: scene.scale };
  redrawing = true;
  network.setSize(`${frame.width}px`, `${frame.height}px`);
  paint(kept ? network.getPositions() : {});
  network.moveTo(camera);
  redrawing = false;
  drawLabels();
  tip("");
  drawKey(most);
}

$("nodes").addEventListener("input", () => update({ nodes: String(DETAILS[$("nodes").value]) }, { replace: true }));

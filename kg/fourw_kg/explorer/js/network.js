// The network pane: vis-network draws the shapes and edges, and the labels are buttons laid over them.

import { data, edgeKey } from "fourw/data.js";
import { $, button, colour, el, fill } from "fourw/dom.js";
import { boxStyle, placeAround } from "fourw/labels.js";
import { ROOM, sceneOf } from "fourw/scene.js";
import { edgeSwatch, swatch } from "fourw/shapes.js";
import { state, toggle, update } from "fourw/state.js";
import { drawSteps } from "fourw/steps.js";
import { zone } from "fourw/time.js";
import { changeDetector, showCard } from "fourw/view.js";
import { count, edgeWords, KINDS, number } from "fourw/words.js";

const DETAILS = [8, 12, 16, 20, 25, 30, 40, 60, 100, 200, 400, 800, 1600];
const EDGES = { did: "Did what, to whom", doubted: "Only disputed or held", named: "Named together" };
const FAINT = 0.18;
const OPTIONS = {
  autoResize: false,
  physics: { enabled: false },
  layout: { improvedLayout: false, randomSeed: 1 },
  edges: { smooth: false, chosen: false, arrowStrikethrough: false },
  nodes: { chosen: false },
  interaction: { hover: true, selectConnectedEdges: false, hoverConnectedEdges: false },
};

const [viewChanged, placesChanged] = [changeDetector(), changeDetector()];
let network;
let redrawing = false;
let scene = { nodes: [], edges: [] };

/** The filter that a node or edge stands for, as a name and a value. */
function filterOf(part) {
  if (part.source) return ["link", edgeKey(part)];
  return part.group === "action" ? ["what", data.moments[part.moments[0]].action.notation] : ["who", part.iri];
}

function choose(part) {
  const [name, value] = filterOf(part);
  if (name === "who" && state.who !== value) showCard(value);
  else toggle(name, value);
}

function described({ part, moments, ink }) {
  const about = `${count(moments.length, "moment")}${ink === "doubted" ? ", disputed or held" : ""}`;
  return part.source
    ? `${edgeWords(part, moments)} (${about})`
    : `${part.label}: ${KINDS[part.group].toLowerCase()}, ${about}`;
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
  const litFirst = (found) => found.filter(({ text }) => text).sort((one, other) => one.faint - other.faint);
  return { ...scene, nodes, edges, labels: placeAround(litFirst(nodes), scene.frame, litFirst(edges)) };
}

function drawLabels() {
  if (
    redrawing ||
    !placesChanged(scene, JSON.stringify([network.getPositions(), network.getViewPosition(), network.getScale()]))
  )
    return;
  const label = (found) => {
    const { part, text, box, faint, fresh } = found;
    const [name, value] = filterOf(part);
    const attributes = {
      class: [part.group ?? "action", faint && "faint", fresh && "fresh"].filter(Boolean).join(" "),
      style: boxStyle(box),
      title: described(found),
      "aria-pressed": String(state[name] === value),
      "data-key": part.iri ?? value,
    };
    return button({ ...attributes, onclick: () => choose(part) }, text);
  };
  fill($("graph-labels"), onScreen().labels.map(label));
}

function tip(words) {
  $("graph-tip").hidden = !words;
  $("graph-tip").textContent = words;
  $("graph").style.cursor = words ? "pointer" : "";
}

function start() {
  network = new vis.Network($("graph"), {}, OPTIONS);
  $("graph").firstChild.removeAttribute("tabindex");
  network.on("afterDrawing", drawLabels);
  network.on("click", ({ nodes, edges }) => {
    if (nodes.length) choose(data.network.nodes[nodes[0]]);
    else if (edges.length) choose(scene.edges[edges[0]].part);
  });
  network.on("hoverNode", ({ node }) => tip(data.network.nodes[node].label));
  network.on("hoverEdge", ({ edge }) => tip(described(scene.edges[edge])));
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
    const color = { background: inks[part.group], border: inks.paper };
    return {
      id: part.id,
      shape: part.shape,
      size,
      color,
      borderWidth: scene.scale > 0.5 ? 1.5 : 0,
      opacity: faint ? FAINT : 1,
      x,
      y,
      ...dragged[part.id],
    };
  });
  const chosen = scene.nodes.some(({ faint }) => faint);
  const edges = scene.edges.map(({ part: { from, to, dashes }, width, faint, fresh, ink }, id) => ({
    ...{ id, from, to, width: fresh ? width + 1.5 : width },
    dashes: dashes ? [2, 3] : false,
    arrows: { to: { enabled: !dashes, scaleFactor: 0.55 } },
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
  $("named").checked = scene.named;
  $("graph-empty").hidden = scene.nodes.length > 0;
}

export function drawNetwork(view) {
  const frame = { width: $("graph").clientWidth, height: $("graph").clientHeight };
  const fitting = (frame.width * frame.height) / ROOM;
  const most = Math.min(
    Number(state.nodes) || (DETAILS.findLast((detail) => detail <= fitting * 0.6) ?? 8),
    DETAILS.at(-1),
  );
  if (
    !frame.width ||
    !viewChanged(
      view.moments,
      view.chosen,
      most,
      state.named,
      state.step,
      frame.width,
      frame.height,
      colour("paper"),
      zone(),
    )
  )
    return;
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
  drawSteps(scene);
}

$("nodes").addEventListener("input", () => update({ nodes: String(DETAILS[$("nodes").value]) }, { replace: true }));
$("named").addEventListener("change", () => update({ named: $("named").checked ? "on" : "off" }));

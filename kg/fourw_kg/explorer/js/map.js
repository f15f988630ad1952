// The map of the places that have coordinates, on a bundled outline.

import { data } from "fourw/data.js";
import { $, button, colour, el, fill } from "fourw/dom.js";
import { boxStyle, placeAround } from "fourw/labels.js";
import { state, toggle } from "fourw/state.js";
import { changeDetector, filtered } from "fourw/view.js";
import { count, shortened } from "fourw/words.js";

const MINOR = 0.1; // A place with no more than this share of the top one's moments does not widen the first view.
const CLOSEST_FIT = 5; // The outline has no streets, so a closer first view would show nothing to steer by.

const [viewChanged, placesChanged, themeChanged] = [changeDetector(), changeDetector(), changeDetector()];
let map;
let land;
let circles;
let places = [];

/** Countries as lists of rings of [latitude, longitude]. A ring that crosses the date line runs on past it. */
function countries() {
  const world = JSON.parse($("outline").textContent);
  const unwrapped = (ring) => {
    const crosses = ring.some(([longitude], index) => index && Math.abs(longitude - ring[index - 1][0]) > 180);
    return ring.map(([longitude, latitude]) => [latitude, crosses && longitude < 0 ? longitude + 360 : longitude]);
  };
  return topojson
    .feature(world, world.objects.countries)
    .features.filter(({ properties }) => properties.name !== "Antarctica")
    .map(({ geometry }) =>
      (geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat()).map(unwrapped),
    );
}

/** The map as it stands on the screen, in pixels. */
export function mapOnScreen() {
  const frame = { width: map.getSize().x, height: map.getSize().y };
  const marks = places.map((found) => ({ ...found, ...map.latLngToContainerPoint(found.place.coordinates) }));
  const rings = () =>
    land
      .getLayers()
      .filter((country) => country.getBounds().intersects(map.getBounds()))
      .flatMap((country) => country.getLatLngs().map((ring) => ring.map((point) => map.latLngToContainerPoint(point))));
  // Places in one town lie on top of each other, so each label keeps clear of the largest circle there.
  const under = (mark) => marks.filter((other) => Math.hypot(other.x - mark.x, other.y - mark.y) < other.radius);
  const cleared = marks.map((mark) => ({ ...mark, radius: Math.max(...under(mark).map(({ radius }) => radius)) + 2 }));
  return { frame, marks, rings, labels: placeAround(cleared, frame) };
}

function placeButton({ place, moments, filter }, attributes, text) {
  const pressed = { "aria-pressed": String(state[filter] === place.iri), "data-key": place.iri };
  return button(
    {
      ...attributes,
      ...pressed,
      disabled: !moments,
      title: count(moments, "moment"),
      onclick: () => toggle(filter, place.iri),
    },
    text,
  );
}

function drawLabels() {
  const label = (found) =>
    placeButton(found, { class: found.faint && "faint", style: boxStyle(found.box) }, found.text);
  fill($("map-labels"), mapOnScreen().labels.map(label));
}

function start() {
  const still = { zoomAnimation: false, fadeAnimation: false, scrollWheelZoom: false };
  map = L.map($("atlas"), {
    ...still,
    dragging: !matchMedia("(pointer: coarse)").matches, // One finger scrolls the page, and two move the map.
    preferCanvas: true,
    zoomControl: false,
    attributionControl: false,
    maxZoom: 13,
    zoomSnap: 0.25,
  });
  map.setView([20, 0], 1);
  land = L.featureGroup(countries().map((rings) => L.polygon(rings, { interactive: false }))).addTo(map);
  circles = L.featureGroup().addTo(map);
  map.on("move zoom", drawLabels);
  $("map-in").addEventListener("click", () => map.zoomIn());
  $("map-out").addEventListener("click", () => map.zoomOut());
}

/** How many moments each place would leave as the only choice of a filter. */
function counts(filter, placesOf) {
  const found = new Map();
  for (const moment of filtered({ [filter]: "" }).moments)
    for (const place of new Set(placesOf(moment))) found.set(place, (found.get(place) ?? 0) + 1);
  return found;
}

/**
 * A landmark without coordinates is drawn at the smallest place around it that has some.
 * A place that is only named is not where anything happened, so it filters by Who and not by Where.
 */
function tally({ moments, chosen }) {
  const named = ({ roles }) => roles.map(({ who }) => who);
  const [at, naming] = [counts("where", ({ located }) => located), counts("who", named)];
  const found = new Map();
  const add = (place, filter, count) =>
    found.set(place, { place, filter, moments: count ?? 0, reported: filter === "where" });
  for (const moment of moments)
    for (const place of [moment.venue, ...named(moment)]) if (place?.coordinates) add(place, "who", naming.get(place));
  for (const site of moments.flatMap((moment) => moment.places)) {
    const around = [site, ...Object.keys(site.within).map((iri) => data.participant.get(iri))];
    for (const place of [site, around.find((one) => one?.coordinates) ?? site]) add(place, "where", at.get(place));
  }
  const most = Math.max(4, ...[...found.values()].map((place) => place.moments));
  const drawn = (one) => ({
    ...one,
    text: shortened(one.place.name, 24),
    radius: 4 + 12 * Math.sqrt(one.moments / most),
    faint: Boolean(chosen) && !chosen.mapped.includes(one.place),
  });
  return [...found.values()].map(drawn).sort((one, other) => one.faint - other.faint || other.moments - one.moments);
}

export function drawMap(view) {
  const { clientWidth: width, clientHeight: height } = $("atlas");
  if (!width || !viewChanged(view.moments, view.chosen, width, height, colour("paper"))) return;
  if (!map) start();
  if (themeChanged(colour("paper")))
    land.setStyle({ color: colour("border"), weight: 0.7, fillColor: colour("land"), fillOpacity: 1 });
  const all = tally(view);
  places = all.filter(({ place }) => place.coordinates);
  const ink = colour("place");
  circles.clearLayers();
  for (const { place, radius, reported, faint, filter, moments } of places) {
    const opacity = faint ? 0.25 : 1;
    L.circleMarker(place.coordinates, {
      radius,
      color: ink,
      weight: 1.5,
      opacity,
      fillOpacity: reported ? opacity / 2 : 0,
    })
      .on("click", () => moments && toggle(filter, place.iri))
      .addTo(circles);
  }
  map.invalidateSize();
  if (placesChanged(view.filters, width, height) && places.length) {
    const reported = places.filter((found) => found.reported);
    const candidates = reported.length ? reported : places;
    const least = Math.max(...candidates.map((found) => found.moments)) * MINOR;
    const corners = candidates.filter((found) => found.moments > least || !least).map(({ place }) => place.coordinates);
    map.fitBounds(corners, { padding: [50, 50], maxZoom: CLOSEST_FIT, animate: false });
  }
  drawLabels();
  const listed = (found) => {
    const [host] = Object.values(found.place.within);
    const unplaced = host ? ` (in ${host}, not drawn)` : " (not placed)";
    const note = found.moments
      ? ` ${found.moments}${found.place.coordinates ? "" : unplaced}`
      : " (venue, not reported)";
    return el("li", {}, placeButton(found, { class: "name" }, found.place.name), el("small", {}, note));
  };
  const items = [...places, ...all.filter(({ place }) => !place.coordinates)].map(listed);
  fill($("places"), items.length ? items : el("li", {}, "No moment in this view has a place."));
}

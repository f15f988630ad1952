// The network's shapes in SVG, as vis-network draws them on its canvas, for legends and saved pictures.

import { svg } from "fourw/dom.js";

const polygon = (sides, turn, reach) =>
  Array.from({ length: sides }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / sides + turn);
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });

const CORNERS = {
  organisation: polygon(4, 1 / 8, Math.SQRT2),
  place: polygon(3, 0, 1.3),
  unknown: polygon(3, 1 / 2, 1.3),
  action: polygon(4, 0, 1),
};

/** How much to enlarge each kind for all to look equally heavy. */
export const BULK = { person: 1, organisation: 0.88, place: 0.95, unknown: 0.85, action: 1.3 };

export function shape(kind, x, y, size) {
  const look = { class: `shape ${kind}` };
  if (!CORNERS[kind]) return svg("circle", { ...look, cx: x, cy: y, r: size });
  return svg("polygon", {
    ...look,
    points: CORNERS[kind].map(([dx, dy]) => `${x + dx * size},${y + dy * size}`).join(" "),
  });
}

export function edgeShape(from, to, { ink, width = 1.5 }) {
  const dashes = ink === "named";
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const back = (along, across) =>
    `${to.x - dx * (to.radius + along) + dy * across},${to.y - dy * (to.radius + along) - dx * across}`;
  return svg(
    "g",
    { class: `edge ${ink}` },
    svg("path", { d: `M${from.x},${from.y}L${back(dashes ? 0 : 6, 0)}`, "stroke-width": width }),
    !dashes && svg("polygon", { points: [back(0, 0), back(8, 4), back(8, -4)].join(" ") }),
  );
}

const icon = (width, child) => svg("svg", { class: "swatch", width, height: 14, "aria-hidden": "true" }, child);

export const swatch = (kind) => icon(14, shape(kind, 7, kind === "place" ? 8.5 : 7, 5 * BULK[kind]));

export const edgeSwatch = (ink) => icon(24, edgeShape({ x: 0, y: 7 }, { x: 24, y: 7, radius: 0 }, { ink }));

// Placing labels so that none covers another.

const context = document.createElement("canvas").getContext("2d");
const widths = new Map();

export const LABEL_HEIGHT = 16;

export function textWidth(text) {
  context.font = '600 12px "Libre Franklin", sans-serif';
  if (!widths.has(text)) widths.set(text, Math.ceil(context.measureText(text).width));
  return widths.get(text);
}

const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

/**
 * Give each item, in order, the first of its places that is free and inside the frame, and drop those with none.
 * A place is a list of boxes, of which the first holds the text.
 */
export function place(items, placesOf, frame, obstacles = []) {
  const taken = [...obstacles];
  const free = (box) =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= frame.width &&
    box.y + box.height <= frame.height &&
    !taken.some((other) => overlap(box, other));
  return items.flatMap((item) => {
    const boxes = placesOf(item).find((candidate) => candidate.every(free));
    if (!boxes) return [];
    taken.push(...boxes);
    return [{ ...item, box: boxes[0] }];
  });
}

const MOST_LABELS = 80; // In a crowd only the first marks are labelled, and a label may cover the others.

/**
 * Label round marks `{x, y, radius, text}` on the side that the fewest of their `spokes` cross, and then
 * lines `{from, to, text}` along their length.
 * The corner with the zoom buttons stays clear.
 */
export function placeAround(marks, frame, lines = []) {
  const visible = marks.filter(({ x, y }) => x > 0 && y > 0 && x < frame.width && y < frame.height);
  const obstacles = visible
    .slice(0, MOST_LABELS)
    .map(({ x, y, radius }) => ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }));
  const around = ({ x, y, radius, text, spokes = [] }) => {
    const [width, height, gap] = [textWidth(text) + 6, LABEL_HEIGHT, radius + 2];
    const centred = Math.max(0, Math.min(frame.width - width, x - width / 2));
    const crossing = (towards) => spokes.filter(towards).reduce((sum, { weight }) => sum + weight, 0);
    return [
      [centred, y + gap, crossing(({ down }) => down > 0.25)],
      [centred, y - gap - height, crossing(({ down }) => down < -0.25)],
      [x + gap, y - height / 2, crossing(({ across }) => across > 0.8) + 0.5],
      [x - gap - width, y - height / 2, crossing(({ across }) => across < -0.8) + 0.5],
      ...[x, x - width].flatMap((left) => [y + gap, y - gap - height].map((top) => [left, top, Number.MAX_VALUE])),
    ]
      .sort((one, other) => one[2] - other[2])
      .map(([left, top]) => [{ x: left, y: top, width, height }]);
  };
  const along = ({ from, to, text }) => {
    const [width, height] = [textWidth(text) + 2, LABEL_HEIGHT];
    const level = Math.abs(to.x - from.x) > 3 * Math.abs(to.y - from.y);
    return (level ? [-1, 0, -0.5] : [-0.5, -1, 0]).flatMap((rise) =>
      [0.5, 0.62, 0.38, 0.72, 0.28].map((share) => {
        const [x, y] = ["x", "y"].map((axis) => from[axis] + share * (to[axis] - from[axis]));
        return [{ x: x - width / 2, y: y + rise * height, width, height }];
      }),
    );
  };
  const items = [...visible.slice(0, MOST_LABELS), ...lines.slice(0, MOST_LABELS)];
  const corner = { x: frame.width - 76, y: 0, width: 76, height: 44 };
  return place(items, (item) => (item.from ? along : around)(item), frame, [...obstacles, corner]);
}

export const boxStyle = ({ x, y, width }) => `left: ${x.toFixed(1)}px; top: ${y.toFixed(1)}px; width: ${width}px`;

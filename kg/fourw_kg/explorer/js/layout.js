// Where the nodes go: stress minimised by stochastic gradient descent (Zheng, Pawar and Goodman 2018), then spread
// until labels have room. It is seeded and runs before anything is drawn, so a view looks the same on every load.

const MOST_SPREAD = 200; // With more nodes than this, only the most important are labelled.
const MOST_SHELVED = 8;
const SHELF = 46;

function seeded() {
  let seed = 88675123; // Marsaglia's xorshift.
  return () => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) / 4294967296;
  };
}

/** Hops between all pairs. Unconnected nodes count as just far enough apart to be seen as separate. */
function distances(size, links) {
  const neighbours = Array.from({ length: size }, () => []);
  for (const { from, to } of links) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const hops = new Float32Array(size * size).fill(-1);
  let furthest = 1;
  for (let origin = 0; origin < size; origin++) {
    const row = hops.subarray(origin * size, (origin + 1) * size);
    const queue = [origin];
    row[origin] = 0;
    for (const node of queue) {
      furthest = Math.max(furthest, row[node]);
      for (const next of neighbours[node]) {
        if (row[next] >= 0) continue;
        row[next] = row[node] + 1;
        queue.push(next);
      }
    }
  }
  for (const { from, to, length } of links) {
    hops[from * size + to] = hops[to * size + from] = Math.min(hops[from * size + to], length);
  }
  for (let pair = 0; pair < hops.length; pair++) if (hops[pair] < 0) hops[pair] = Math.min(furthest + 0.5, 2.5);
  return hops;
}

function relax(size, links) {
  const [random, ideal] = [seeded(), distances(size, links)];
  const [x, y] = [0, 1].map(() => Float64Array.from({ length: size }, random));
  const rounds = 30;
  const steps = Math.min(2 * size * size, 60_000);
  for (let round = 0, rate = 16; round < rounds; round++, rate *= 0.8) {
    for (let step = 0; step < steps; step++) {
      const one = Math.floor(random() * size);
      const other = Math.floor(random() * size);
      const dx = x[one] - x[other];
      const dy = y[one] - y[other];
      const apart = Math.sqrt(dx * dx + dy * dy);
      if (!apart) continue;
      const wanted = ideal[one * size + other];
      const pull = (Math.min(1, rate / (wanted * wanted)) * (apart - wanted)) / (2 * apart);
      x[one] -= dx * pull;
      y[one] -= dy * pull;
      x[other] += dx * pull;
      y[other] += dy * pull;
    }
  }
  return [x, y];
}

function stretched(values, length) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (most > least ? ((value - least) / (most - least) - 0.5) * length : 0));
}

/** How far two boxes overlap, across and down. They are apart unless both are above zero. */
const overlap = (one, other) => [
  (one.width + other.width) / 2 - Math.abs(one.x - other.x),
  (one.height + other.height) / 2 - Math.abs(one.y - other.y),
];

/** Push overlapping boxes apart by the shorter way, keeping them in the frame. */
function spread(boxes, frame) {
  const within = (value, size, length) => Math.max((size - length) / 2, Math.min((length - size) / 2, value));
  for (let round = 0, moved = true; round < 80 && moved; round++) {
    moved = false;
    boxes.forEach((one, index) => {
      for (const other of boxes.slice(index + 1)) {
        const [across, down] = overlap(one, other);
        if (across <= 0 || down <= 0) continue;
        const [axis, depth] = across < down ? ["x", across] : ["y", down];
        const push = (one[axis] < other[axis] ? -1 : 1) * (depth / 2 + 0.5);
        one[axis] += push;
        other[axis] -= push;
        moved = true;
      }
      one.x = within(one.x, one.width, frame.width);
      one.y = within(one.y, one.height, frame.height);
    });
  }
}

/** Boxes in centred rows along the foot of the frame, and the height that they take. */
function shelved(boxes, frame) {
  const rows = [];
  const length = (row) => row.reduce((sum, box) => sum + box.width, 0);
  for (const box of boxes) {
    if (!rows.length || length(rows.at(-1)) + box.width > frame.width) rows.push([]);
    rows.at(-1).push(box);
  }
  rows.forEach((row, level) => {
    row.forEach((box, index) => {
      box.x = length(row.slice(0, index)) + box.width / 2 - length(row) / 2;
      box.y = frame.height / 2 - (level + 0.65) * SHELF;
    });
  });
  return rows.length * SHELF;
}

/**
 * Give a centre `{x, y}` to each of the boxes `{width, height}`, which links `{from, to, length}` join by position,
 * in a frame centred on zero. A few boxes without links are set aside in order of `first`,
 * or they would squeeze the rest.
 */
export function layout(boxes, links, frame) {
  const ends = new Set(links.flatMap(({ from, to }) => [boxes[from], boxes[to]]));
  const loose = boxes.filter((box) => !ends.has(box)).sort((one, other) => one.first - other.first);
  const aside = links.length > 0 && loose.length <= MOST_SHELVED;
  const free = aside ? boxes.filter((box) => ends.has(box)) : boxes;
  const shelves = aside ? shelved(loose, frame) : 0;
  const field = { width: frame.width, height: frame.height - shelves };
  const order = new Map(free.map((box, index) => [box, index]));
  const [x, y] = relax(
    free.length,
    links.map((link) => ({ ...link, from: order.get(boxes[link.from]), to: order.get(boxes[link.to]) })),
  );
  const share = Math.min(1, 0.3 + free.length / 14); // A few nodes need not go to the corners.
  const [across, down] = [stretched(x, (field.width - 90) * share), stretched(y, (field.height - 80) * share)];
  for (const [index, box] of free.entries()) Object.assign(box, { x: across[index], y: down[index] });
  if (free.length <= MOST_SPREAD) spread(free, field);
  for (const box of free) box.y -= shelves / 2;
  return boxes;
}

/** The least crowded spot for one more box, and of those the nearest to its company. */
export function freeSpot(box, company, others, frame) {
  let best = { cost: Infinity, x: 0, y: 0 };
  const step = frame.width / 30;
  for (let x = (box.width - frame.width) / 2; x <= (frame.width - box.width) / 2; x += step) {
    for (let y = (box.height - frame.height) / 2; y <= (frame.height - box.height) / 2; y += step) {
      const there = { width: box.width, height: box.height, x, y };
      const covered = (other) => Math.max(0, Math.min(...overlap(there, other)));
      const distance = Math.max(0, ...company.map((other) => Math.hypot(other.x - x, other.y - y)));
      const cost =
        distance + (others.length > MOST_SPREAD ? 0 : 50 * others.reduce((sum, other) => sum + covered(other), 0));
      if (cost < best.cost) best = { cost, x, y };
    }
  }
  return { x: best.x, y: best.y };
}

// Where the nodes go: stress minimised by stochastic gradient descent (Zheng, Pawar and Goodman 2018), then spread
// until labels have room. It is seeded and runs before anything is drawn, so a view looks the same on every load.

const MOST_SPREAD = 200; // With more nodes than this, only the most important are labelled.
const GAP = { x: 0.9, y: 0.55 }; // Between unconnected parts, in lengths of a link.

function seeded() {
  let seed = 88675123; // Marsaglia's xorshift.
  return () => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) / 4294967296;
  };
}

function neighboursOf(size, links) {
  const neighbours = Array.from({ length: size }, () => []);
  for (const { from, to, length } of links) {
    neighbours[from].push([to, length]);
    neighbours[to].push([from, length]);
  }
  return neighbours;
}

/** How far each node that can be reached is from this one, by the way with the fewest links. */
function reach(origin, neighbours) {
  const found = new Map([[origin, 0]]);
  for (const [node, far] of found) {
    for (const [next, length] of neighbours[node]) if (!found.has(next)) found.set(next, far + length);
  }
  return found;
}

/** Places for the nodes of one connected part. */
function relax(nodes, neighbours) {
  const [random, size] = [seeded(), nodes.length];
  const ideal = nodes.map((node) => {
    const far = reach(node, neighbours);
    return Float32Array.from(nodes, (other) => far.get(other));
  });
  const [x, y] = [0, 1].map(() => Float64Array.from({ length: size }, random));
  const rounds = 30;
  const steps = Math.min(4 * size * size, 60_000);
  for (let round = 0, rate = 16; round < rounds; round++, rate *= 0.8) {
    for (let step = 0; step < steps; step++) {
      const one = Math.floor(random() * size);
      const other = Math.floor(random() * size);
      const dx = x[one] - x[other];
      const dy = y[one] - y[other];
      const apart = Math.sqrt(dx * dx + dy * dy);
      if (!apart) continue;
      const wanted = ideal[one][other];
      const pull = (Math.min(1, rate / (wanted * wanted)) * (apart - wanted)) / (2 * apart);
      x[one] -= dx * pull;
      y[one] -= dy * pull;
      x[other] += dx * pull;
      y[other] += dy * pull;
    }
  }
  return levelled([...x], [...y]);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Turned to lie along its longest way, as labels do, with its first node on the left and its corner at zero. */
function levelled(x, y) {
  const [dx, dy] = [x, y].map((values) => {
    const mean = sum(values) / values.length;
    return values.map((value) => value - mean);
  });
  const turn = Math.atan2(2 * sum(dx.map((a, n) => a * dy[n])), sum(dx.map((a, n) => a * a - dy[n] ** 2))) / 2;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const way = dx[0] * cos + dy[0] * sin > 0 ? -1 : 1;
  return [dx.map((a, n) => way * (a * cos + dy[n] * sin)), dx.map((a, n) => dy[n] * cos - a * sin)].map((values) => {
    const least = Math.min(...values);
    return values.map((value) => Math.round((value - least) * 1000) / 1000);
  });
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

/** The parts in centred rows no wider than this: each with its corner, and the size of the whole. */
function shelved(parts, widest) {
  const rows = [];
  const length = (row) => sum(row.map(({ width }) => width));
  for (const part of parts) {
    if (!rows.length || length(rows.at(-1)) + part.width > widest) rows.push([]);
    rows.at(-1).push(part);
  }
  let height = 0;
  const placed = rows.flatMap((row) => {
    const tallest = Math.max(...row.map((part) => part.height));
    let left = -length(row) / 2;
    height += tallest;
    return row.map((part) => {
      left += part.width;
      return { ...part, left: left - part.width, top: height - (tallest + part.height) / 2 };
    });
  });
  return { placed, width: Math.max(...rows.map(length)), height };
}

/**
 * Give a centre `{x, y}` to each of the boxes `{width, height}`, which links `{from, to, length}` join by position,
 * in a frame centred on zero. Unconnected parts are set side by side: the largest, then the rest in order of `first`.
 */
export function layout(boxes, links, frame) {
  if (!boxes.length) return boxes;
  const [neighbours, seen, parts] = [neighboursOf(boxes.length, links), new Set(), []];
  for (const origin of [...links.map(({ from }) => from), ...boxes.keys()]) {
    if (seen.has(origin)) continue;
    const nodes = [...reach(origin, neighbours).keys()];
    for (const node of nodes) seen.add(node);
    const [x, y] = relax(nodes, neighbours);
    const first = Math.min(...nodes.map((node) => boxes[node].first));
    parts.push({ nodes, x, y, first, width: Math.max(...x) + GAP.x, height: Math.max(...y) + GAP.y });
  }
  parts.sort(
    (one, other) => Math.max(3, other.nodes.length) - Math.max(3, one.nodes.length) || one.first - other.first,
  );
  const side = Math.sqrt((sum(parts.map(({ width, height }) => width * height)) * frame.width) / frame.height);
  const unit = ({ width, height }) => Math.min(frame.width / width, frame.height / height);
  const tries = [0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5].map((share) => shelved(parts, share * side));
  const best = tries.reduce((one, other) => (unit(other) > unit(one) ? other : one));
  // A few nodes need not go to the corners.
  const [across, down] = [frame.width / best.width, frame.height / best.height].map((most) => Math.min(most, 150));
  for (const { nodes, x, y, left, top } of best.placed) {
    nodes.forEach((node, index) => {
      boxes[node].x = (left + GAP.x / 2 + x[index]) * across;
      boxes[node].y = (top + GAP.y / 2 + y[index] - best.height / 2) * down;
    });
  }
  if (boxes.length <= MOST_SPREAD) spread(boxes, frame);
  return boxes;
}

/** The least crowded spot for one more box, and of those one an arrow's length from its company. */
export function freeSpot(box, company, others, frame) {
  let best = { cost: Infinity, x: 0, y: 0 };
  const step = frame.width / 30;
  for (let x = (box.width - frame.width) / 2; x <= (frame.width - box.width) / 2; x += step) {
    for (let y = (box.height - frame.height) / 2; y <= (frame.height - box.height) / 2; y += step) {
      const there = { width: box.width, height: box.height, x, y };
      const covered = (other) => Math.max(0, Math.min(...overlap(there, other)));
      const distance = Math.max(0, ...company.map((other) => Math.abs(Math.hypot(other.x - x, other.y - y) - 120)));
      const cost =
        distance + (others.length > MOST_SPREAD ? 0 : 50 * others.reduce((sum, other) => sum + covered(other), 0));
      if (cost < best.cost) best = { cost, x, y };
    }
  }
  return { x: best.x, y: best.y };
}

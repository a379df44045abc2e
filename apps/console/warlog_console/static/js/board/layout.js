const EDGE = 100;
const ROUNDS = 120;
const WIDENING = 1.45;
const LEAST_GAP = 1;

/** @param {{x: number, y: number}[]} points */
function partCrowds(points) {
  for (const point of points) {
    for (const other of points) {
      const [dx, dy] = [point.x - other.x, point.y - other.y];
      const gap = Math.sqrt(dx * dx + dy * dy);
      if (!gap || gap >= LEAST_GAP) continue;
      point.x += (dx * (LEAST_GAP - gap)) / gap / 2;
      point.y += (dy * (LEAST_GAP - gap)) / gap / 2;
    }
  }
}

/** @param {number[][]} neighbours @param {number} start */
function stepsFrom(neighbours, start) {
  const steps = neighbours.map(() => Infinity);
  const queue = [start];
  steps[start] = 0;
  for (const at of queue) {
    for (const next of neighbours[at].filter((each) => steps[each] === Infinity)) {
      steps[next] = steps[at] + 1;
      queue.push(next);
    }
  }
  const farthest = steps[queue[queue.length - 1]];
  return steps.map((count) => Math.min(count, farthest + 2));
}

/**
 * Places regions that have only borders, so that distances on paper follow distances in steps.
 * @param {Map<string, string[]>} bordersOf
 */
export function layOut(bordersOf) {
  const names = [...bordersOf.keys()];
  const places = new Map(names.map((name, at) => [name, at]));
  /** @type {number[][]} */
  const neighbours = names.map(() => []);
  names.forEach((name, at) => {
    for (const other of (bordersOf.get(name) ?? []).flatMap((each) => places.get(each) ?? [])) {
      neighbours[at].push(other);
      neighbours[other].push(at);
    }
  });
  const steps = names.map((_, at) => stepsFrom(neighbours, at));
  /** @param {number[]} scores */
  const highest = (scores) => scores.indexOf(Math.max(...scores));
  const west = highest(steps[0]);
  const east = highest(steps[west]);
  const north = highest(steps[west].map((count, at) => Math.min(count, steps[east][at])));
  // Starting from three far corners leaves few folds to pull out. The sine parts twins.
  const points = steps.map((from, at) => ({
    x: (from[west] - from[east]) / 2 + Math.sin(at) / 9,
    y: from[north] + Math.cos(at) / 9,
  }));
  const rounds = Math.min(ROUNDS, 1e7 / names.length ** 2);
  for (let round = 0; round < rounds; round++) {
    points.forEach((point, at) => {
      const sum = { x: 0, y: 0, weight: 0 };
      points.forEach((other, to) => {
        if (to === at) return;
        const stretch = steps[at][to] / (Math.hypot(point.x - other.x, point.y - other.y) || 1);
        const weight = steps[at][to] ** -2;
        sum.x += weight * (other.x + (point.x - other.x) * stretch);
        sum.y += weight * (other.y + (point.y - other.y) * stretch);
        sum.weight += weight;
      });
      if (sum.weight) Object.assign(point, { x: sum.x / sum.weight, y: sum.y / sum.weight });
    });
  }
  for (const point of points) point.x *= WIDENING;
  for (let round = 0; round < rounds; round++) partCrowds(points);
  const [left, top] = [
    Math.min(...points.map(({ x }) => x)),
    Math.min(...points.map(({ y }) => y)),
  ];
  const regions = names.map((name, at) => ({
    id: name,
    name,
    x: (points[at].x - left + 0.3) * EDGE,
    y: (points[at].y - top + 0.3) * EDGE,
    neighbours: neighbours[at].map((other) => names[other]),
  }));
  return {
    regions,
    width: Math.max(...regions.map(({ x }) => x)) + 0.3 * EDGE,
    height: Math.max(...regions.map(({ y }) => y)) + 0.3 * EDGE,
  };
}

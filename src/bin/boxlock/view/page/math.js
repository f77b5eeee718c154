// Vectors are [x, y, z], rotations are quaternions [x, y, z, w], and a pose is {p, q}. The plane
// is z = 0, so all but the drawing itself is written once for both dimensions.

const TAU = 2 * Math.PI;
const ORIGIN = [0, 0, 0];
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const range = (count) => Array.from({ length: count }, (_, index) => index);

const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const mul = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
const mix = (a, b, share) => add(a, mul(sub(b, a), share));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const norm = (a) => Math.sqrt(dot(a, a));
const unit = (a) => mul(a, 1 / (norm(a) || 1));
const normalOf = (a, b, c) => unit(cross(sub(b, a), sub(c, a)));

function rotate(q, v) {
  const t = mul(cross(q, v), 2);
  return add(add(v, mul(t, q[3])), cross(q, t));
}

const inverse = ([x, y, z, w]) => [-x, -y, -z, w];
const place = (pose, point) => add(pose.p, rotate(pose.q, point));

/** A vector as a script spells it. */
const vector = ({ x, y, z = 0 }) => [x, y, z];

/** A rotation from its components: cosine and sine, or x, y, z and w. */
function quaternion(parts) {
  if (parts.length === 2) {
    const half = Math.atan2(parts[1], parts[0]) / 2;
    return [0, 0, Math.sin(half), Math.cos(half)];
  }
  const length = Math.hypot(...parts);
  return Array.from(parts, (part) => part / length);
}

/** The index of the last of some ascending numbers that is not above `value`, or -1. */
function floorIndex(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The item with the highest score. */
const best = (items, score) => items.reduce((a, b) => (score(b) > score(a) ? b : a));

/** An axis-aligned box that grows. */
class Bounds {
  low = [Infinity, Infinity, Infinity];
  high = [-Infinity, -Infinity, -Infinity];

  include(point, margin = 0) {
    for (let axis = 0; axis < 3; axis++) {
      this.low[axis] = Math.min(this.low[axis], point[axis] - margin);
      this.high[axis] = Math.max(this.high[axis], point[axis] + margin);
    }
    return this;
  }

  merge(other) {
    return other.isEmpty ? this : this.include(other.low).include(other.high);
  }

  get isEmpty() {
    return this.low[0] > this.high[0];
  }

  get center() {
    return mix(this.low, this.high, 0.5);
  }

  get size() {
    return norm(sub(this.high, this.low));
  }

  get corners() {
    return range(8).map((bits) =>
      range(3).map((axis) => ((bits >> axis) & 1 ? this.high : this.low)[axis]),
    );
  }

  nearest(point) {
    return point.map((value, axis) => clamp(value, this.low[axis], this.high[axis]));
  }

  distance(point) {
    return norm(sub(point, this.nearest(point)));
  }
}

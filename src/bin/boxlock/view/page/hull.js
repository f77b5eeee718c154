// Convex hulls, for drawing: a script gives a hull as points in any order.

/** The engine keeps this many corners of a polyhedron, those that stand out farthest. */
const MAX_HULL_CORNERS = 44;

/** The corners of a polygon, counter-clockwise. */
function hullPolygon(points) {
  const half = (sorted) => {
    const ring = [];
    const turnsLeft = (point) =>
      cross(sub(ring.at(-1), ring.at(-2)), sub(point, ring.at(-2)))[2] > 0;
    for (const point of sorted) {
      while (ring.length > 1 && !turnsLeft(point)) ring.pop();
      ring.push(point);
    }
    return ring.slice(0, -1);
  };
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.reverse())];
}

/** The triangles of a polyhedron, counter-clockwise from outside. Corners are items of `points`. */
function hullTriangles(points) {
  const face = (...corners) => ({ corners, normal: normalOf(...corners) });
  const height = ({ corners, normal }, point) => dot(normal, point) - dot(normal, corners[0]);

  const a = best(points, (point) => norm(sub(point, points[0])));
  const b = best(points, (point) => norm(sub(point, a)));
  const c = best(points, (point) => norm(cross(sub(point, a), sub(b, a))));
  const tolerance = 1e-6 * norm(sub(b, a));

  let [faces, outside] = [[face(a, b, c), face(a, c, b)], points];
  for (let corners = 3; corners < MAX_HULL_CORNERS; corners++) {
    const heights = outside.map((point) =>
      faces.reduce((most, it) => Math.max(most, height(it, point)), 0),
    );
    const apex = outside[best(range(outside.length), (index) => heights[index])];
    outside = outside.filter((_, index) => heights[index] > tolerance);
    if (outside.length === 0) break;
    const lit = faces.filter((it) => height(it, apex) > 1e-3 * tolerance);
    const edges = lit.flatMap((it) => sidesOf(it.corners));
    const horizon = edges.filter(
      ([from, to]) => !edges.some((edge) => edge[0] === to && edge[1] === from),
    );
    faces = [
      ...faces.filter((it) => !lit.includes(it)),
      ...horizon.map((edge) => face(...edge, apex)),
    ];
  }
  return faces.map((it) => it.corners);
}

/** The pairs of neighbours around a ring. */
function sidesOf(ring) {
  return ring.map((corner, index) => [corner, ring[(index + 1) % ring.length]]);
}

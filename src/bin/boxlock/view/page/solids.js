// The 3D figures of a body, as triangles and edges in its frame.

/** Distances from a figure's middle, in metres, at which what is vast is cut. */
const CUTS = [1e2, 1e3, 1e4, 1e5].flatMap((mark) => [mark, -mark]);

/** The parts of a line or a convex polygon on each side of a plane across an axis. */
function cut(corners, axis, at) {
  const heights = corners.map((corner) => corner[axis] - at);
  if (Math.min(...heights) >= 0 || Math.max(...heights) <= 0) return [corners];
  return [1, -1].map((side) =>
    corners.flatMap((corner, index) => {
      const next = (index + 1) % corners.length;
      const [from, to] = [side * heights[index], side * heights[next]];
      const crossing = from * to < 0 ? [mix(corner, corners[next], from / (from - to))] : [];
      return from >= 0 ? [corner, ...crossing] : crossing;
    }),
  );
}

/** What is vast beside the view loses its depth, so it is cut into pieces that grow outward. */
function pieces(corners, middle) {
  if (corners.every((corner) => norm(sub(corner, corners[0])) < 2 * CUTS[0])) return [corners];
  let parts = [corners];
  for (const axis of range(3)) {
    for (const mark of CUTS) parts = parts.flatMap((part) => cut(part, axis, middle[axis] + mark));
  }
  return parts;
}

class Solid {
  /** Six numbers for each corner: its position, then its normal. */
  triangles = [];
  /** Two corners for each edge, in the same layout. */
  edges = [];
  bounds = new Bounds();

  add({ vertices, normals, lines, triangles }) {
    const bounds = vertices.reduce((all, vertex) => all.include(vertex), new Bounds());
    const at = (indices) => indices.map((index) => vertices[index]);
    const { center } = bounds;
    this.bounds.merge(bounds);
    for (const ends of groupsOf(lines, 2)) {
      for (const [from, to] of pieces(at(ends), center))
        this.edges.push(...from, ...ORIGIN, ...to, ...ORIGIN);
    }
    for (const corners of groupsOf(triangles, 3)) {
      if (normals) corners.forEach((it) => this.triangles.push(...vertices[it], ...normals[it]));
      else this.#face(pieces(at(corners), center), normalOf(...at(corners)));
    }
  }

  #face(polygons, normal) {
    for (const corners of polygons) {
      for (let index = 2; index < corners.length; index++) {
        for (const corner of [corners[0], corners[index - 1], corners[index]])
          this.triangles.push(...corner, ...normal);
      }
    }
  }

  /** How far along a ray its first triangle is, from either side, or Infinity. */
  cast(origin, direction) {
    let nearest = Infinity;
    if (
      this.bounds.isEmpty ||
      norm(cross(sub(this.bounds.center, origin), direction)) > this.bounds.size
    )
      return nearest;
    for (let index = 0; index < this.triangles.length; index += 18) {
      const [a, b, c] = [0, 6, 12].map((offset) =>
        this.triangles.slice(index + offset, index + offset + 3),
      );
      const [ab, ac, from] = [sub(b, a), sub(c, a), sub(origin, a)];
      const [across, up] = [cross(direction, ac), cross(from, ab)];
      const [u, v, distance] = mul(
        [dot(from, across), dot(direction, up), dot(ac, up)],
        1 / dot(ab, across),
      );
      if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0) nearest = Math.min(nearest, distance);
    }
    return nearest;
  }
}

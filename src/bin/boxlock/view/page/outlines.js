// The 2D figures of a body, as paths in its frame.

class Outline {
  /** What is filled, and its rim. */
  area = new Path2D();
  /** Segments and chains, which have no inside. */
  lines = new Path2D();
  bounds = new Bounds();

  add({ vertices, lines, triangles, filled }) {
    const path = filled || triangles.length > 0 ? this.area : this.lines;
    let [start, last] = [-1, -1];
    for (const [from, to] of groupsOf(lines, 2)) {
      if (from !== last) path.moveTo(...vertices[(start = from)]);
      if (to === start) path.closePath();
      else path.lineTo(...vertices[to]);
      last = to;
    }
    vertices.forEach((vertex) => this.bounds.include(vertex));
  }
}

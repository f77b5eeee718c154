// The 2D forms of a body, as paths in its frame.

class Outline {
  /** What is filled. */
  area = new Path2D();
  /** Segments and chains, which have no inside. */
  lines = new Path2D();
  /** A radius of each ball, which shows its turning. */
  spokes = new Path2D();
  bounds = new Bounds();

  ball({ center, radius }) {
    const [x, y] = vector(center);
    this.area.moveTo(x + radius, y);
    this.area.arc(x, y, radius, 0, TAU);
    this.spokes.moveTo(x, y);
    this.spokes.lineTo(x + radius, y);
    this.bounds.include([x, y, 0], radius);
  }

  box(form) {
    const { x, y } = form.half_extents;
    const corners = [
      [-x, -y, 0],
      [x, -y, 0],
      [x, y, 0],
      [-x, y, 0],
    ];
    this.#convex(
      corners.map((corner) => place(poseOf(form), corner)),
      form.radius,
    );
  }

  capsule({ a, b, radius }) {
    if (a.x === b.x && a.y === b.y) this.ball({ center: a, radius });
    else this.#convex([vector(a), vector(b)], radius);
  }

  hull({ points, radius }) {
    this.#convex(hullPolygon(points.map(vector)), radius);
  }

  segment({ a, b }) {
    this.chain({ points: [a, b] });
  }

  chain({ points, closed }) {
    // A counter-clockwise loop keeps bodies out, so it is drawn as a solid.
    const area = sidesOf(points).reduce(
      (sum, [from, to]) => sum + from.x * to.y - from.y * to.x,
      0,
    );
    const path = closed && area > 0 ? this.area : this.lines;
    path.moveTo(points[0].x, points[0].y);
    for (const point of points) {
      path.lineTo(point.x, point.y);
      this.bounds.include(vector(point));
    }
    if (closed) path.closePath();
  }

  /** Counter-clockwise corners, with a rounding around them. */
  #convex(corners, radius) {
    const outward = sidesOf(corners).map(([from, to]) =>
      Math.atan2(from[0] - to[0], to[1] - from[1]),
    );
    corners.forEach(([x, y], index) => {
      const [from, to] = [outward.at(index - 1), outward[index]];
      if (index === 0) this.area.moveTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
      if (radius > 0) this.area.arc(x, y, radius, from, to);
      else this.area.lineTo(x, y);
      this.bounds.include([x, y, 0], radius);
    });
    this.area.closePath();
  }
}

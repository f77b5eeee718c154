// The 3D forms of a body, as triangles and edges in its frame.

/** Segments around a ball or a capsule. */
const ROUND = 24;
/** Faces that meet at less than this angle, in radians, have no edge drawn between them. */
const CREASE = 0.3;

class Solid {
  /** Six numbers for each corner: its position, then its normal. */
  triangles = [];
  /** Two corners for each edge, in the same layout. */
  edges = [];
  bounds = new Bounds();

  ball({ center, radius }) {
    this.capsule({ a: center, b: center, radius });
  }

  box(form) {
    const pose = poseOf(form);
    // A triangle that is vast beside the view loses its depth, so a vast box is cut into pieces
    // that grow with their distance from its centre.
    const cuts = vector(form.half_extents).map((half) => {
      const marks = [...[1e2, 1e3, 1e4, 1e5].filter((mark) => 2 * mark < half), half];
      return [...marks.map((mark) => -mark).reverse(), ...marks];
    });
    const points = cuts[0].map((x) =>
      cuts[1].map((y) => cuts[2].map((z) => place(pose, [x, y, z]))),
    );
    const faces = [];
    for (const [axis, u, v] of [
      [0, 1, 2],
      [1, 2, 0],
      [2, 0, 1],
    ]) {
      const side = (level, i, j) =>
        [
          [i, j],
          [i + 1, j],
          [i + 1, j + 1],
          [i, j + 1],
        ].map(([i, j]) => {
          const at = { [axis]: level, [u]: i, [v]: j };
          return points[at[0]][at[1]][at[2]];
        });
      for (const i of range(cuts[u].length - 1)) {
        for (const j of range(cuts[v].length - 1)) {
          faces.push(side(0, i, j).reverse(), side(cuts[axis].length - 1, i, j));
        }
      }
    }
    this.#facets(faces);
  }

  capsule({ a, b, radius }) {
    const ends = [vector(a), vector(b)];
    const isBall = norm(sub(...ends)) === 0;
    const axis = isBall ? AXES[1] : unit(sub(ends[1], ends[0]));
    const u = unit(cross(axis, AXES[Math.abs(axis[0]) < 0.7 ? 0 : 2]));
    const v = cross(u, axis);
    // The equator comes twice, once about each end.
    const rings = range(ROUND / 2 + 2).map((row) => {
      const end = row > ROUND / 4 ? 1 : 0;
      const latitude = ((row - end) / ROUND - 0.25) * TAU;
      return range(ROUND).map((column) => {
        const around = add(
          mul(u, Math.cos((column / ROUND) * TAU)),
          mul(v, Math.sin((column / ROUND) * TAU)),
        );
        const normal = add(mul(around, Math.cos(latitude)), mul(axis, Math.sin(latitude)));
        return [...add(ends[end], mul(normal, radius)), ...normal];
      });
    });
    rings.slice(1).forEach((upper, row) => {
      sidesOf(range(ROUND)).forEach(([left, right]) => {
        const [a, b, c, d] = [rings[row][left], upper[left], upper[right], rings[row][right]];
        this.triangles.push(...a, ...b, ...c, ...a, ...c, ...d);
        // Seams show the turning.
        if (row === ROUND / 4) this.edges.push(...a, ...d, ...(isBall ? [] : [...b, ...c]));
        if (isBall && left % (ROUND / 2) === 0) this.edges.push(...a, ...b);
      });
    });
    ends.forEach((end) => this.bounds.include(end, radius));
  }

  hull({ points }) {
    this.#facets(hullTriangles(points.map(vector)), 0.01);
  }

  cylinder(form) {
    const ring = (y) =>
      range(form.sides).map((index) => {
        const angle = (index / form.sides) * TAU;
        return place(poseOf(form), [
          form.radius * Math.cos(angle),
          y,
          form.radius * Math.sin(angle),
        ]);
      });
    const [low, high] = [ring(-form.half_height), ring(form.half_height)];
    const sides = sidesOf(range(form.sides)).map(([i, j]) => [low[i], high[i], high[j], low[j]]);
    this.#facets([low, [...high].reverse(), ...sides]);
    this.#edge(low[0], high[0]);
    [low, high].forEach((cap) => this.#edge(cap[0], mul(cap.reduce(add), 1 / form.sides)));
  }

  mesh({ vertices, triangles }) {
    const points = vertices.map(vector);
    this.#facets(triangles.map((corners) => corners.map((index) => points[index])));
  }

  height_field({ columns, heights, scale, holes }) {
    const at = (height, index) => [
      (index % columns) * scale.x,
      height * scale.y,
      Math.floor(index / columns) * scale.z,
    ];
    const [points, missing] = [heights.map(at), new Set(holes)];
    const cells = range((columns - 1) * (heights.length / columns - 1)).filter(
      (cell) => !missing.has(cell),
    );
    const halves = (cell) => {
      const first = cell + Math.floor(cell / (columns - 1));
      const [a, b, c, d] = [0, 1, columns, columns + 1].map((offset) => points[first + offset]);
      return [
        [a, c, b],
        [d, b, c],
      ];
    };
    this.#facets(cells.flatMap(halves));
  }

  /** Flat convex faces, whose corners are shared by identity. Creases and rims get edges. */
  #facets(faces, crease = CREASE) {
    const unpaired = new Map();
    for (const corners of faces) {
      const normal = normalOf(...corners);
      for (let index = 2; index < corners.length; index++) {
        for (const corner of [corners[0], corners[index - 1], corners[index]])
          this.triangles.push(...corner, ...normal);
      }
      for (const [from, to] of sidesOf(corners)) {
        this.bounds.include(from);
        const neighbour = unpaired.get(to)?.get(from);
        if (neighbour) {
          unpaired.get(to).delete(from);
          if (dot(normal, neighbour) < Math.cos(crease)) this.#edge(from, to);
        } else {
          unpaired.set(from, (unpaired.get(from) ?? new Map()).set(to, normal));
        }
      }
    }
    unpaired.forEach((ends, from) => ends.forEach((_, to) => this.#edge(from, to)));
  }

  #edge(from, to) {
    this.edges.push(...from, ...ORIGIN, ...to, ...ORIGIN);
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

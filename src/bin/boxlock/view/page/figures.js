// Reads the forms that figures.rs and catalog.rs write, as figures: {vertices, lines, triangles}.
// The last two are flat lists of indices. A ball or a capsule also has `normals`.

function unpack(text, stride) {
  const [reader, numbers] = [new ByteReader(text), []];
  while (reader.offset < reader.bytes.length) {
    const code = reader.varint();
    const step = Math.floor(code / 4) * (code & 2 ? -1 : 1);
    for (let run = code & 1 ? reader.varint() : 1; run > 0; run--)
      numbers.push((numbers[numbers.length - stride] ?? 0) + step);
  }
  return numbers;
}

/** `indices` is the entry that the form names. */
function readFigure({ vertices, filled }, indices) {
  const [x, y, z] = vertices.map(([power, text]) => unpack(text, 1).map((it) => it * 2 ** power));
  return {
    vertices: x.map((_, index) => [x[index], y[index], z?.[index] ?? 0]),
    lines: unpack(indices[0], 2),
    triangles: unpack(indices[1], 6),
    filled,
  };
}

/** A ball or a capsule, from one of radius 1 about the origin, or from y = -1 to 1. */
function fitRound(model, { a, b, radius }) {
  const ends = [vector(a), vector(b ?? a)];
  const axis = norm(sub(...ends)) > 0 ? unit(sub(ends[1], ends[0])) : AXES[1];
  const across = unit(cross(axis, AXES[Math.abs(axis[2]) < 0.7 ? 2 : 0]));
  const third = cross(across, axis);
  const normals = model.vertices.map(([x, y, z]) =>
    add(add(mul(across, x), mul(axis, b ? y - Math.sign(y) : y)), mul(third, z)),
  );
  const vertices = model.vertices.map(([, y], index) =>
    add(ends[y > 0 ? 1 : 0], mul(normals[index], radius)),
  );
  return { ...model, vertices, normals };
}

/** The corners of each line or triangle, by their indices. */
const groupsOf = (indices, size) =>
  range(indices.length / size).map((group) => indices.slice(group * size, (group + 1) * size));

// What is drawn over either stage: joints, contact points, fields, characters and brackets.

/** Adds a line through points of the screen to the path, unless one of them is not on it. */
function traceLine(context, points) {
  if (!points.every(([x]) => Number.isFinite(x))) return;
  points.forEach(([x, y], index) => (index === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
}

function traceCircle(context, [x, y], radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, TAU);
}

const tracePolygon = (context, [x, y], corners) =>
  traceLine(
    context,
    [...corners, corners[0]].map(([dx, dy]) => [x + dx, y + dy]),
  );

/**
 * How each kind of joint is traced. `a` and `b` are its two anchors on screen, and `axis(end, n)`
 * is a short line along the nth axis of the frame at "a" or "b".
 */
const JOINT_SIGNS = {
  distance(context, { a, b }) {
    traceLine(context, [a, b]);
    [a, b].forEach((end) => traceCircle(context, end, 2.5));
  },
  revolute(context, { b, axis }) {
    traceCircle(context, b, 4.5);
    traceLine(context, axis("a", 2));
  },
  prismatic(context, { a, b, axis }) {
    traceLine(context, [...axis("a", 0), a, b]);
    tracePolygon(context, b, [
      [-5, -3],
      [5, -3],
      [5, 3],
      [-5, 3],
    ]);
  },
  weld(context, { b }) {
    tracePolygon(context, b, [
      [-4, -4],
      [4, -4],
      [4, 4],
      [-4, 4],
      [-4, -4],
      [4, 4],
      [4, -4],
      [-4, 4],
    ]);
  },
  wheel(context, { a, b, axis }) {
    traceLine(context, [...axis("a", 0), a, b]);
    [1.5, 5.5].forEach((radius) => traceCircle(context, b, radius));
  },
  motor(context, { a, b }) {
    traceLine(context, [a, b]);
    [a, b].forEach((end) =>
      tracePolygon(context, end, [
        [0, -5],
        [5, 0],
        [0, 5],
        [-5, 0],
      ]),
    );
  },
  filter(context, { a, b }) {
    const [x, y] = mix(a, b, 0.5);
    context.setLineDash([2, 4]);
    traceLine(context, [a, b]);
    traceCircle(context, [x, y], 4);
  },
  spherical(context, { b }) {
    [0.75, 2, 5].forEach((radius) => traceCircle(context, b, radius));
  },
  parallel(context, { a, b, axis }) {
    const beside = axis("a", 2).map((point) => add(point, add(sub(b, a), [4, 0, 0])));
    [axis("b", 2), beside].forEach((line) => traceLine(context, line));
  },
};

function drawJoints(stage, joints) {
  const { context } = stage;
  for (const joint of joints) {
    const anchor = (end) => place(joint[end].body, joint[end].p);
    const [a, b] = ["a", "b"].map((end) => stage.project(anchor(end)));
    const axis = (end, n) => {
      const reach = mul(
        rotate(joint[end].body.q, rotate(joint[end].q, AXES[n])),
        13 / stage.project(anchor(end))[2],
      );
      return [sub, add].map((move) => stage.project(move(anchor(end), reach)));
    };

    // Faint arms tie each anchor to its body. A static body's origin may be anywhere, so it has none.
    context.beginPath();
    for (const [{ body }, end] of [
      [joint.a, a],
      [joint.b, b],
    ]) {
      if (body.kind !== "static") traceLine(context, [stage.project(body.p), end]);
    }
    Object.assign(context, { strokeStyle: css(COLORS.joint, 0.35), lineWidth: 1 }).stroke();

    context.beginPath();
    JOINT_SIGNS[joint.kind]?.(context, { a, b, axis });
    Object.assign(context, { strokeStyle: css(COLORS.background, 0.55), lineWidth: 3.25 }).stroke();
    Object.assign(context, { strokeStyle: css(COLORS.joint), lineWidth: 1.25 }).stroke();
    context.setLineDash([]);
  }
}

function drawContacts(stage, points, alpha) {
  const { context } = stage;
  context.beginPath();
  for (const point of points.map((it) => stage.project(it))) {
    traceCircle(context, point, contactRadius(point[2]));
  }
  context.fillStyle = css(COLORS.contact, alpha);
  context.fill();
}

function drawFields(stage, fields) {
  const { context } = stage;
  context.beginPath();
  for (const { center, radius } of fields) {
    const point = stage.project(center);
    [2, radius * point[2]].forEach((pixels) => traceCircle(context, point, pixels));
  }
  Object.assign(context, { strokeStyle: css(COLORS.field, 0.6), lineWidth: 1 }).stroke();
}

/** Seconds of a character's movement that its arrow shows. */
const ARROW_SECONDS = 0.25;

/** An arrow for the way that each is going, and a ring that is filled while it is on the ground. */
function drawCharacters(stage, actors) {
  const { context } = stage;
  for (const { body } of actors.filter(({ body }) => body.character)) {
    const { grounded, velocity } = body.character;
    const middle = worldBounds(body).center;
    const [from, to] = [0, ARROW_SECONDS].map((it) =>
      stage.project(add(middle, mul(velocity, it))),
    );
    const [x, y] = sub(to, from);
    const length = Math.hypot(x, y);
    Object.assign(context, {
      strokeStyle: css(COLORS.kinematic),
      fillStyle: css(COLORS.kinematic),
      lineWidth: 1.5,
    });
    context.beginPath();
    traceCircle(context, from, 3);
    if (grounded) context.fill();
    if (length > 8) {
      const barb = (side) => add(to, mul([-x - side * y, -y + side * x, 0], 5 / length));
      [
        [from, to],
        [barb(0.6), to, barb(-0.6)],
      ].forEach((line) => traceLine(context, line));
    }
    context.stroke();
  }
}

/** Corners around a body, which show through whatever hides it. */
function drawBrackets(stage, body) {
  const { context } = stage;
  const corners = body.look.bounds.corners.map((corner) => stage.project(place(body, corner)));
  const { low, high } = corners.reduce((all, corner) => all.include(corner, 5), new Bounds());
  const arm = clamp(0.25 * Math.min(high[0] - low[0], high[1] - low[1]), 4, 16);
  context.beginPath();
  for (const [x, dx] of [
    [low[0], arm],
    [high[0], -arm],
  ]) {
    for (const [y, dy] of [
      [low[1], arm],
      [high[1], -arm],
    ])
      traceLine(context, [
        [x + dx, y],
        [x, y],
        [x, y + dy],
      ]);
  }
  Object.assign(context, { strokeStyle: css(COLORS.background, 0.8), lineWidth: 5 }).stroke();
  Object.assign(context, { strokeStyle: css(COLORS.selected), lineWidth: 2 }).stroke();
}

// Chooses what the first view shows: where the action is, and not all of a huge ground or of a
// fall that never ends. It also brings a body into view.

/** Frames that are looked at. */
const FRAMING_SAMPLES = 24;

function worldBounds(body) {
  return body.look.bounds.corners.reduce(
    (bounds, corner) => bounds.include(place(body, corner)),
    new Bounds(),
  );
}

const quantile = (values, share) =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];

/** Leaves out the few boxes that are far from the rest, or far larger. */
function withoutStrays(boxes) {
  const middle = range(3).map((axis) =>
    quantile(
      boxes.map((box) => box.center[axis]),
      0.5,
    ),
  );
  const reaches = boxes.map((box) => norm(sub(box.center, middle)) + box.size);
  const limit = Math.max(6 * quantile(reaches, 0.75), 30);
  return boxes.filter((_, index) => reaches[index] <= limit);
}

/** The boxes that the first view should hold. */
function firstView(run) {
  const last = run.ticks.length - 1;
  const ticks = new Set(
    range(FRAMING_SAMPLES + 1).map((i) => run.ticks[Math.round((i * last) / FRAMING_SAMPLES)]),
  );
  const [starts, scenery, later] = [new Map(), new Map(), []];
  for (const tick of ticks) {
    for (const body of run.frame(tick).bodies) {
      const seen = body.kind === "static" ? scenery : starts;
      if (!seen.has(body.id)) seen.set(body.id, worldBounds(body));
      else if (body.kind !== "static" && body.awake) later.push(body.p);
    }
  }
  if (starts.size + scenery.size === 0) return [new Bounds().include(ORIGIN, 5)];

  const boxes = withoutStrays([...(starts.size > 0 ? starts : scenery).values()]);
  // A vehicle is the action, however far from the rest it starts.
  const vehicles = run.frame(run.firstTick).bodies.filter((body) => body.wheels.length > 0);
  boxes.push(...vehicles.map(worldBounds));
  const whole = () => boxes.reduce((bounds, box) => bounds.merge(box), new Bounds());
  const cast = whole();
  const size = Math.max(
    cast.size,
    4 *
      quantile(
        boxes.map((box) => box.size),
        0.5,
      ),
  );
  for (const box of scenery.values()) {
    const nearest = box.nearest(cast.center);
    const gap = cast.distance(nearest);
    if (box.size < 2.5 * size && gap < size) boxes.push(box);
    // What is large and lies below is likely the ground that they will land on.
    else if (box.size > gap && gap < (nearest[1] < cast.low[1] ? 20 : 1) * size)
      boxes.push(new Bounds().include(nearest));
  }
  const stage = whole();
  const near = later.filter((point) => stage.distance(point) < 0.15 * Math.max(size, stage.size));
  return [
    ...boxes,
    ...near.map((point) => new Bounds().include(point)),
    new Bounds().include(stage.center, size / 4),
  ];
}

/** Pixels across, below which a body counts as out of sight, and to which it is then brought. */
const [LEAST_PIXELS, AMPLE_PIXELS] = [10, 40];

/** The part of a body to look at. Any part of one that fills the screen will do. */
function focusOf(stage, body) {
  const bounds = worldBounds(body);
  const pixelsAt = (point) => bounds.size * stage.project(point)[2];
  const nearest = bounds.nearest(stage.target);
  const point = pixelsAt(nearest) > Math.min(stage.width, stage.height) ? nearest : bounds.center;
  return { point, pixels: () => pixelsAt(point) };
}

function isInView(stage, body, { left, top, right, bottom }) {
  const { point, pixels } = focusOf(stage, body);
  const [[x, y], margin] = [stage.project(point), Math.min(pixels() / 2, 30)];
  const isInside =
    left + margin < x && x < right - margin && top + margin < y && y < bottom - margin;
  return isInside && pixels() >= LEAST_PIXELS;
}

/**
 * Moves the camera if a body is too small to see, or lies outside the area that no card covers.
 * Tells whether it did.
 */
function reveal(stage, body, area) {
  if (isInView(stage, body, area)) return false;
  const { left, top, right, bottom } = area;
  const [width, height] = [stage.width, stage.height];
  const zoomIntoArea = (factor) => {
    stage.zoom(factor, width / 2, height / 2);
    stage.drag((left + right - width) / 2, (top + bottom - height) / 2, true);
  };
  // It is best if all that was on the screen can stay in view.
  zoomIntoArea(clamp(Math.min((right - left) / width, (bottom - top) / height), 0.2, 1));
  if (isInView(stage, body, area)) return true;
  const { point, pixels } = focusOf(stage, body);
  stage.target = point;
  zoomIntoArea(Math.max(1, AMPLE_PIXELS / pixels()));
  return true;
}

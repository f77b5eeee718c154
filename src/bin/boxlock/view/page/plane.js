// The 2D stage: its camera, its drawing and what lies under the pointer.
//
// A stage draws actors: {body, color, isClear, isGhost, isSelected}. A clear one is seen through,
// and a ghost is the second run's. Lengths on screen are CSS pixels.

class Plane {
  /** The point in the middle of the screen. */
  target = ORIGIN;
  /** Pixels to a metre. */
  scale = 1;

  constructor(context) {
    this.context = context;
  }

  fit(boxes) {
    const bounds = boxes.reduce((all, box) => all.merge(box), new Bounds());
    const [width, height] = sub(bounds.high, bounds.low);
    this.target = bounds.center;
    this.scale = 0.88 * Math.min(this.width / width, this.height / height);
  }

  drag(dx, dy) {
    this.target = add(this.target, mul([-dx, dy, 0], 1 / this.scale));
  }

  /** Keeps the point under (x, y) in its place. */
  zoom(factor, x, y) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.drag(-dx, -dy);
    this.scale = clamp(this.scale * factor, 1e-5, 1e6);
    this.drag(dx, dy);
  }

  /** Where a point is on screen, and the pixels to a metre there. */
  project(point) {
    const [x, y] = mul(sub(point, this.target), this.scale);
    return [this.width / 2 + x, this.height / 2 - y, this.scale];
  }

  draw(actors, contacts) {
    const { context } = this;
    context.fillStyle = css(COLORS.background);
    context.fillRect(0, 0, this.width, this.height);
    const spacing = this.#grid();
    const depth = ({ body, isGhost }) => (isGhost ? 2 : body.kind === "static" ? 0 : 1);
    for (const actor of [...actors].sort((a, b) => depth(a) - depth(b))) {
      this.#within(actor.body, () => this.#paint(actor));
    }
    for (const { body } of actors.filter((actor) => actor.isSelected && !actor.isGhost)) {
      this.#within(body, () => {
        for (const { area, lines } of [body.look.solid, body.look.sensor]) {
          [area, lines].forEach((path) => this.#stroke(path, css(COLORS.selected), 2.5));
        }
      });
    }
    drawContacts(this, contacts, 1);
    context.fillStyle = css(COLORS.kinematic, 0.5);
    context.textAlign = "right";
    context.fillText(`grid ${spacing} m`, this.width - 14, this.height - 14);
  }

  /** The smallest body at a point of the screen, sensors last. */
  pick(actors, x, y) {
    const { context } = this;
    const [px, py] = [x, y].map((value) => value * context.getTransform().a);
    const isUnder = (body, { area, lines }) =>
      this.#within(body, () => {
        context.lineWidth = 6 / this.scale;
        return (
          context.isPointInPath(area, px, py) ||
          [area, lines].some((path) => context.isPointInStroke(path, px, py))
        );
      });
    for (const part of ["solid", "sensor"]) {
      const found = actors.filter(({ body }) => isUnder(body, body.look[part]));
      if (found.length > 0) return best(found, ({ body }) => -body.look.bounds.size).body;
    }
  }

  /** Calls `act` with the context in a body's frame. */
  #within(body, act) {
    const [[x, y], [cos, sin]] = [this.project(body.p), mul(rotate(body.q, AXES[0]), this.scale)];
    this.context.save();
    this.context.transform(cos, -sin, -sin, -cos, x, y);
    const result = act();
    this.context.restore();
    return result;
  }

  #paint({ body, color, isClear, isGhost }) {
    const { solid, sensor, enabled } = body.look;
    const rim = css(isGhost ? color : mix(color, COLORS.selected, 0.2));
    const dashes = [5 / this.scale, 4 / this.scale];
    this.context.setLineDash(enabled ? [] : dashes);
    this.#fill(
      solid.area,
      isGhost || isClear ? css(color, 0.18) : css(mix(COLORS.background, color, 0.55)),
    );
    this.#stroke(solid.area, rim, 1.5);
    this.#stroke(solid.lines, rim, 2.5);
    if (sensor.bounds.isEmpty) return;
    const tint = isGhost ? color : COLORS.sensor;
    this.context.setLineDash(dashes);
    this.#fill(sensor.area, css(tint, 0.1));
    [sensor.area, sensor.lines].forEach((path) => this.#stroke(path, css(tint, 0.8), 1.25));
  }

  #fill(path, style) {
    this.context.fillStyle = style;
    this.context.fill(path);
  }

  #stroke(path, strokeStyle, pixels) {
    Object.assign(this.context, { strokeStyle, lineWidth: pixels / this.scale }).stroke(path);
  }

  /** Draws lines a power of ten apart, and gives that spacing in metres. */
  #grid() {
    const { context, width, height } = this;
    const spacing = Number(`1e${Math.ceil(Math.log10(16 / this.scale))}`);
    const [x0, y0] = this.project(ORIGIN);
    context.fillStyle = css(COLORS.kinematic, 0.035);
    for (const step of [spacing * this.scale, 10 * spacing * this.scale]) {
      for (let x = x0 % step; x < width; x += step) context.fillRect(Math.round(x), 0, 1, height);
      for (let y = y0 % step; y < height; y += step) context.fillRect(0, Math.round(y), width, 1);
    }
    return spacing;
  }
}

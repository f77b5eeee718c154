// The 3D stage, with the methods of the 2D one: a camera that orbits a target.

class Space {
  target = ORIGIN;
  distance = 1;

  constructor(context, redraw) {
    this.context = context;
    this.painter = Painter.create(redraw);
  }

  /** In pixels. */
  get focalLength() {
    return 1.6 * Math.min(this.height, this.width);
  }

  #turnTo(yaw, pitch) {
    Object.assign(this, { yaw, pitch });
    this.axes = axesFacing([
      Math.sin(yaw) * Math.cos(pitch),
      Math.sin(pitch),
      Math.cos(yaw) * Math.cos(pitch),
    ]);
  }

  /** A point along the camera's right, up and back, from the target. */
  #seen(point) {
    const offset = sub(point, this.target);
    return this.axes.map((axis) => dot(axis, offset));
  }

  fit(boxes) {
    const bounds = boxes.reduce((all, box) => all.merge(box), new Bounds());
    const [, height, depth] = sub(bounds.high, bounds.low);
    // A flat scene is seen from higher up.
    this.#turnTo(-0.5, height < 0.15 * depth ? 0.75 : 0.42);
    this.target = bounds.center;
    const corners = boxes.flatMap((box) => box.corners);
    const needs = ([x, y, z]) =>
      z + 2.15 * this.focalLength * Math.max(Math.abs(x) / this.width, Math.abs(y) / this.height);
    // Perspective pushes the near side out, so the picture is centred and fitted in turn.
    for (let round = 0; round < 4; round++) {
      if (round > 0) {
        const [x, y] = corners.reduce(
          (all, corner) => all.include(this.project(corner)),
          new Bounds(),
        ).center;
        this.drag(this.width / 2 - x, this.height / 2 - y, true);
      }
      this.distance = corners.reduce(
        (most, corner) => Math.max(most, needs(this.#seen(corner))),
        0,
      );
      this.distance = Math.max(this.distance, 0.6 * bounds.size);
    }
  }

  drag(dx, dy, pans) {
    if (!pans) return this.#turnTo(this.yaw - dx / 160, clamp(this.pitch + dy / 160, -1.55, 1.55));
    const shift = add(mul(this.axes[0], -dx), mul(this.axes[1], dy));
    this.target = add(this.target, mul(shift, this.distance / this.focalLength));
  }

  zoom(factor, x, y) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.drag(-dx, -dy, true);
    this.distance = clamp(this.distance / factor, 1e-3, 1e8);
    this.drag(dx, dy, true);
  }

  /** What is behind the eye projects to NaN, which a canvas passes over. */
  project(point) {
    const [x, y, z] = this.#seen(point);
    const depth = this.distance - z;
    const scale = depth > NEAR * this.distance ? this.focalLength / depth : NaN;
    return [this.width / 2 + x * scale, this.height / 2 - y * scale, scale];
  }

  draw(actors, contacts) {
    const { context, painter } = this;
    const { width, height } = context.canvas;
    if (painter)
      context.drawImage(
        painter.paint(actors, contacts, this, width, height),
        0,
        0,
        this.width,
        this.height,
      );
    else this.#wireframe(actors);
    // The painter hides the points that are behind something. They show through faintly.
    drawContacts(this, contacts, painter ? 0.22 : 1);
  }

  #wireframe(actors) {
    const { context } = this;
    context.fillStyle = css(COLORS.background);
    context.fillRect(0, 0, this.width, this.height);
    context.lineWidth = 1.25;
    for (const { body, color, isSelected } of actors) {
      for (const [{ edges }, tint] of [
        [body.look.solid, color],
        [body.look.sensor, COLORS.sensor],
      ]) {
        context.beginPath();
        for (let index = 0; index < edges.length; index += 12) {
          const ends = [index, index + 6].map((start) =>
            place(body, edges.slice(start, start + 3)),
          );
          traceLine(
            context,
            ends.map((end) => this.project(end)),
          );
        }
        context.strokeStyle = css(isSelected ? COLORS.selected : tint);
        context.stroke();
      }
    }
  }

  /** The nearest body at a point of the screen. A sensor gives way to a body that can move. */
  pick(actors, x, y) {
    const [right, up, back] = this.axes;
    const eye = add(this.target, mul(back, this.distance));
    const ray = unit(
      sub(
        add(mul(right, x - this.width / 2), mul(up, this.height / 2 - y)),
        mul(back, this.focalLength),
      ),
    );
    const [solid, sensor] = ["solid", "sensor"].map((part) => {
      const cast = ({ body }) => {
        const turn = inverse(body.q);
        return {
          body,
          distance: body.look[part].cast(rotate(turn, sub(eye, body.p)), rotate(turn, ray)),
        };
      };
      return best([{ distance: Infinity }, ...actors.map(cast)], (hit) => -hit.distance);
    });
    const canMove = solid.body && solid.body.kind !== "static";
    return (canMove || solid.distance <= sensor.distance ? solid : sensor).body;
  }
}

// One run of the page, and what exists in it at a tick. The layouts are those of words.rs.

const BODY_KINDS = ["static", "kinematic", "dynamic"];

class Run {
  #looks = new Map();
  #models = new Map();

  constructor(print, markNames) {
    Object.assign(this, print, { markNames });
    for (const layer of ["bodies", "wheels", "characters", "contacts", "joints", "fields", "marks"])
      this[layer] = new Layer(print[layer]);
    [this.firstTick, this.lastTick] = [this.ticks[0], this.ticks.at(-1)];
  }

  holds(tick) {
    return this.firstTick <= tick && tick <= this.lastTick;
  }

  /** All that is drawn at a tick. Bodies whose pose is not finite are only in `byId`. */
  frame(tick) {
    const at = (layer, read) => (this.holds(tick) ? layer.at(tick, read.bind(this)) : []);
    const bodies = at(this.bodies, this.#body);
    const byId = new Map(bodies.map((body) => [body.id, body]));
    at(this.wheels, (reader, id) => this.#addWheels(reader, byId.get(id)));
    at(this.characters, (reader, id) => (byId.get(id).character = this.#character(reader)));
    const contacts = at(this.contacts, (reader, id) => this.#contacts(reader, byId.get(id)));
    return {
      byId,
      bodies: bodies.filter((body) => [...body.p, ...body.q].every(Number.isFinite)),
      contacts: contacts.flat(),
      joints: at(this.joints, (reader, id) => this.#joint(reader, id, byId)).filter(
        (it) => it.a.body && it.b.body,
      ),
      fields: at(this.fields, (reader) => ({
        center: this.#point(reader),
        radius: reader.floats(1)[0],
      })),
    };
  }

  /** How many there have been of each mark since the frame before. */
  countsAt(tick) {
    const words = this.#marksAt(tick);
    return this.markNames.map((_, mark) => words[mark] ?? 0);
  }

  /** The first of those marks, each with its name, its text and the ids of its bodies. */
  listedAt(tick) {
    const [reader, listed] = [new WordReader(this.#marksAt(tick).slice(this.markNames.length)), []];
    while (!reader.isDone) {
      const [name, a, b, c] = [
        this.markNames[reader.word()],
        reader.id(),
        reader.id(),
        reader.id(),
      ];
      const said = () => this.#entry(Number(a)) ?? "…";
      if (name === "command")
        listed.push({ name, text: b ? `${said()} ${c}` : said(), ids: b ? [c] : [] });
      else if (name === "skipped") listed.push({ name, text: `skipped: ${said()}`, ids: [] });
      else {
        const joint = name === "joint_threshold" ? ` of joint ${c}:` : "";
        listed.push({ name, text: `${name}${joint} ${a} · ${b}`, ids: [a, b] });
      }
    }
    return listed;
  }

  #marksAt(tick) {
    return this.ticks[floorIndex(this.ticks, tick)] === tick
      ? this.marks.tracks.get(0n).at(tick)
      : NO_WORDS;
  }

  #character(reader) {
    const flags = reader.word();
    return {
      grounded: Boolean(flags & 1),
      crushed: Boolean(flags & 2),
      velocity: this.#point(reader),
    };
  }

  #point(reader) {
    const [x, y, z = 0] = reader.floats(this.dimension);
    return [x, y, z];
  }

  #body(reader, id) {
    const [flags, n] = [reader.word(), this.dimension];
    const state = {
      position: reader.floats(n),
      rotation: reader.floats(2 * n - 2),
      linear_velocity: reader.floats(n),
      angular_velocity: reader.floats(2 * n - 3),
    };
    const [x, y, z = 0] = state.position;
    const [kind, awake, look] = [
      BODY_KINDS[(flags >> 1) & 3],
      Boolean(flags & 1),
      this.#look(flags >>> 3),
    ];
    const [p, q] = [[x, y, z], quaternion(state.rotation)];
    return { id, kind, awake, look, state, p, q, wheels: [] };
  }

  /** A wheel is drawn and clicked as its chassis is, but with its own look and pose. */
  #addWheels(reader, chassis) {
    while (!reader.isDone) {
      const look = { ...this.#look(reader.word()), enabled: chassis.look.enabled };
      const [p, q] = [this.#point(reader), quaternion(reader.floats(4))];
      chassis.wheels.push({ ...chassis, look, p, q });
    }
  }

  #contacts({ words }, body) {
    const signed = (word, byte) => (word << (24 - 8 * byte)) >> 24;
    const offset = (word) =>
      range(3).map((axis) => (signed(word, axis) / 127) * 2 ** signed(word, 3));
    return Array.from(words, (word) => add(body.p, offset(word)));
  }

  #joint(reader, id, byId) {
    const end = () => ({
      body: byId.get(reader.id()),
      p: this.#point(reader),
      q: quaternion(reader.floats(2 * this.dimension - 2)),
    });
    return { id, kind: this.#entry(reader.word()), a: end(), b: end() };
  }

  #entry(number) {
    return JSON.parse(this.catalog[number]);
  }

  /** A body's shapes, ready to draw. One with none gets a small ball, so that it can be clicked. */
  #look(number) {
    if (!this.#looks.has(number)) {
      const { enabled = true, solids = [], sensors = [] } = this.#entry(number) ?? {};
      const [solid, sensor] = [solids, sensors].map((forms) => {
        const whole = this.dimension === 2 ? new Outline() : new Solid();
        forms.forEach((form) => this.#addForm(whole, form));
        return whole;
      });
      const isBare = solid.bounds.isEmpty && sensor.bounds.isEmpty;
      if (isBare) this.#addForm(solid, this.dot);
      const bounds = new Bounds().merge(solid.bounds).merge(sensor.bounds);
      const signature = JSON.stringify([enabled, solids.length, sensors.length, bounds]);
      this.#looks.set(number, { enabled, solid, sensor, bounds, signature });
    }
    return this.#looks.get(number);
  }

  #addForm(whole, number) {
    const form = this.#entry(number);
    if (form?.compound) form.compound.forEach((child) => this.#addForm(whole, child));
    else if (form?.model) whole.add(fitRound(this.#model(form.model), form));
    else if (form?.indices) whole.add(readFigure(form, this.#entry(form.indices)));
  }

  #model(number) {
    if (!this.#models.has(number)) {
      const form = this.#entry(number);
      this.#models.set(number, readFigure(form, this.#entry(form.indices)));
    }
    return this.#models.get(number);
  }
}

/** Whether a body is the same in two runs: its state bit for bit, and its shapes by their bounds. */
function isSameBody(a, b) {
  if (!a || a.kind !== b.kind || a.awake !== b.awake || a.look.signature !== b.look.signature)
    return false;
  return Object.entries(a.state).every(([field, parts]) =>
    parts.every((part, i) => Object.is(part, b.state[field][i])),
  );
}

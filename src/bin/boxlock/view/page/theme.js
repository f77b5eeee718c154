// How the scene looks. Colours are [red, green, blue] from 0 to 1.

const rgb = (hex) => [16, 8, 0].map((shift) => ((hex >> shift) & 255) / 255);
const css = (color, alpha = 1) => `rgb(${mul(color, 255).map(Math.round).join(" ")} / ${alpha})`;

const COLORS = {
  background: rgb(0x151a25),
  static: rgb(0x4d5870),
  kinematic: rgb(0xd3dbea),
  character: rgb(0x3fd6c6),
  crushed: rgb(0xff4f6d),
  tyre: rgb(0x101218),
  sensor: rgb(0x4fe0a0),
  contact: rgb(0xff4f6d),
  joint: rgb(0xffe58a),
  field: rgb(0xb79cff),
  selected: rgb(0xffffff),
  a: rgb(0x5aa9ff),
  b: rgb(0xffa03d),
};

const DYNAMIC_COLORS = [0x5aa9ff, 0xffb454, 0xf78c7c, 0x4fcfdc, 0xb08cff, 0xf28fc4, 0x7f95ff].map(
  rgb,
);

const MARK_COLORS = {
  begin: rgb(0x5aa9ff),
  hit: COLORS.contact,
  end: rgb(0x6b7892),
  sensor_begin: COLORS.sensor,
  sensor_end: rgb(0x2b8f6a),
  joint_threshold: COLORS.joint,
  skipped: rgb(0xff8a3d),
  command: rgb(0xd3dbea),
};

/** In pixels, where a metre has `scale` of them. */
const contactRadius = (scale) => clamp(0.06 * scale, 1, 3.5);

/** `side` is "a" or "b" where two runs are overlaid, and each then has one colour. */
function bodyColor(body, side) {
  if (body.kind === "static" && side !== "b") return COLORS.static;
  const own =
    body.kind === "dynamic"
      ? DYNAMIC_COLORS[body.id % BigInt(DYNAMIC_COLORS.length)]
      : COLORS.kinematic;
  const walking = body.character && (body.character.crushed ? COLORS.crushed : COLORS.character);
  const color = COLORS[side] ?? walking ?? own;
  return body.awake || body.character || body.kind === "static"
    ? color
    : mix(color, rgb(0x2c3344), 0.62);
}

// The text of the page. All of it is built from text nodes, so nothing in a file becomes markup.

const $ = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function swatch(color) {
  const made = element("span", "dot");
  made.style.background = css(color);
  return made;
}

const keyed = (color, text) => element("div", "", swatch(color), text);
const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** The fewest digits that read back to the same f32, as `boxlock run` prints it. */
function spell(value) {
  if (Object.is(value, -0)) return "-0";
  const candidates = range(9).map((digits) => Number(value.toPrecision(digits + 1)));
  const shortest = candidates.find((it) => Math.fround(it) === value) ?? value;
  return shortest !== 0 && Math.abs(shortest) < 1e-4 ? shortest.toExponential() : String(shortest);
}

/** A body's rows in the inspector, as [field, component, value]. */
function readings(body) {
  const rows = [
    ["kind", "", body.kind],
    ["awake", "", String(body.awake)],
  ];
  for (const [field, parts] of Object.entries(body.state)) {
    const names =
      parts.length === 1
        ? [""]
        : field === "rotation" && parts.length === 2
          ? ["cos", "sin"]
          : "xyzw";
    parts.forEach((part, index) => rows.push([field, names[index], spell(part)]));
  }
  rows.push(["enabled", "", String(body.look.enabled)]);
  for (const flag of body.character ? ["grounded", "crushed"] : [])
    rows.push([flag, "", String(body.character[flag])]);
  return rows;
}

/** Shows a body as it is in each of the frames, which are one or two. */
function showInspector(id, frames) {
  $("inspector").hidden = id === null;
  if (id === null) return;
  const sides = frames.map((frame) => frame.byId.has(id) && readings(frame.byId.get(id)));
  const row = (className, label, component, values) =>
    element(
      "tr",
      className,
      element("th", "", label),
      element("td", "quiet", component),
      ...values.map((it) => element("td", "", it)),
    );
  const rows = (sides.find(Boolean) || []).map(([field, component], index, all) => {
    const values = sides.map((side) => side[index]?.[2] ?? "–");
    const isFirst = field !== all[index - 1]?.[0];
    const classes = [isFirst && index > 1 && "gap", values[0] !== values.at(-1) && "differs"];
    return row(classes.filter(Boolean).join(" "), isFirst ? field : "", component, values);
  });
  if (rows.length === 0) rows.push(row("", "not in this frame", "", []));
  else if (frames.length > 1)
    rows.unshift(row("", "", "", [keyed(COLORS.a, "A"), keyed(COLORS.b, "B")]));
  const joints = frames[0].joints.filter(({ a, b }) => a.body.id === id || b.body.id === id);
  for (const joint of joints.slice(0, 8)) rows.push(row("", `joint ${joint.id}`, "", [joint.kind]));
  $("inspector").replaceChildren(element("h2", "", `entity ${id}`), element("table", "", ...rows));
}

function addNote(className, text) {
  return $("notes").appendChild(element("div", className, text[0].toUpperCase() + text.slice(1)));
}

/** Fills in what stays the same for the life of the page. */
function introduce(runs, markNames) {
  const isPair = runs.length > 1;
  document.title = `${runs.map((run) => run.name).join(" against ")} – boxlock`;
  $("name").textContent = isPair ? "diff" : runs[0].name;
  runs.forEach((run, index) => {
    const [side, prefix] = ["ab"[index], isPair ? `${"AB"[index]}: ` : ""];
    if (run.error)
      addNote("error", `${prefix}the run stopped at tick ${run.lastTick}: ${run.error}`);
    run.notes.forEach((note) => addNote("", prefix + note));
    $(`show-${side}`).hidden = !isPair;
    if (isPair) $(`show-${side}`).append(swatch(COLORS[side]), prefix + run.name);
  });
  const asleep = bodyColor({ id: 0n, kind: "dynamic", awake: false });
  const parts = ["static", "kinematic", "character", "sensor", "contact", "joint", "field"].map(
    (name) => [name, COLORS[name]],
  );
  const entries = [
    ["dynamic", DYNAMIC_COLORS[0]],
    ["asleep", asleep],
    ...parts,
    ...markNames.map((name) => [name, MARK_COLORS[name]]),
  ];
  $("legend").append(...entries.map(([name, color]) => keyed(color, name)));
}

// The state of the page: the playhead, the selection, and drawing both.

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 64, 256];

const { marks: markNames, difference, cause, ...data } = JSON.parse($("data").textContent);
/** Runs of different dimensions cannot be overlaid, so the page then shows the first alone. */
const runs = data.runs
  .filter((print) => print.dimension === data.runs[0].dimension)
  .map((print) => new Run(print, markNames));
/** The frames are those of the run that ends later. */
const lead = best(runs, (run) => run.lastTick);
const { ticks } = lead;
const stage = new (lead.dimension === 2 ? Plane : Space)(sizedContext($("scene")), redraw);
const home = firstView(lead);
const happenings = new Happenings(showBodies, redraw);

const view = {
  /** The playhead in ticks, which lies between frames while playing. */
  time: lead.firstTick,
  selected: null,
  /** The bodies of the event that was clicked, until the playhead or the selection moves. */
  pointedAt: [],
  /** Whether the next frame must have the selected body in view. */
  seeksSelected: false,
  /** What was last drawn, for a click to choose from. */
  actors: [],
  /** Until the camera is moved, it fits the scene to each new size of the window. */
  isFitted: true,
  /** The time of the last animation frame in milliseconds, while playing. */
  clock: null,
  request: 0,
};

const isOn = (id) => $(id).getAttribute("aria-pressed") === "true";
const frameNow = () => floorIndex(ticks, view.time);

/** The runs that are switched on, each with what its lines begin with. */
const sidesShown = () =>
  runs
    .map((run, side) => ({ run, label: runs.length > 1 ? `${"AB"[side]}: ` : "" }))
    .filter((_, side) => isOn(`show-${"ab"[side]}`));

/** How many of each mark a frame has in those runs. */
const countsAt = (tick) =>
  sidesShown().reduce(
    (sums, { run }) => run.countsAt(tick).map((count, mark) => count + sums[mark]),
    markNames.map(() => 0),
  );

function showMarks() {
  const flagged = difference ? floorIndex(ticks, difference.tick) : -1;
  drawMarks($("marks"), markNames, ticks.map(countsAt), flagged);
}

function turnSide(id) {
  turn(id);
  showMarks();
}

function turn(id, on = !isOn(id)) {
  $(id).setAttribute("aria-pressed", on);
  redraw();
}

function redraw() {
  view.request ||= requestAnimationFrame((now) => {
    view.request = 0;
    if (isOn("play")) advance(now);
    draw();
  });
}

function advance(now) {
  // A tab that was hidden goes on from where it was.
  const seconds = Math.min((now - (view.clock ?? now)) / 1000, 0.25);
  view.clock = now;
  view.time = Math.min(view.time + seconds * lead.tick_rate * $("speed").value, lead.lastTick);
  turn("play", view.time < lead.lastTick);
}

function togglePlay() {
  if (!isOn("play") && view.time >= lead.lastTick) view.time = lead.firstTick;
  Object.assign(view, { clock: null, pointedAt: [] });
  turn("play");
}

function goTo(frame) {
  view.time = ticks[clamp(frame, 0, ticks.length - 1)];
  view.pointedAt = [];
  turn("play", false);
}

function goToMark(direction) {
  let frame = frameNow() + direction;
  while (frame in ticks && !countsAt(ticks[frame]).some(Boolean)) frame += direction;
  if (frame in ticks) goTo(frame);
}

function select(id) {
  Object.assign(view, { selected: id ?? null, pointedAt: [] });
  redraw();
}

/** Opens a tick, or the frame before it, with a body selected and in view, or with none. */
function openAt(tick, id) {
  goTo(floorIndex(ticks, tick));
  select(id);
  view.seeksSelected = true;
}

/** Points out the bodies of an event, and selects one that moves. */
function showBodies(ids) {
  const moves = (id) => view.actors.some(({ body }) => body.id === id && body.kind !== "static");
  openAt(view.time, ids.find(moves) ?? ids[0]);
  view.pointedAt = ids;
}

/** A click goes through what is clear, if there is anything else. */
function selectAt(x, y) {
  const opaque = view.actors.filter((actor) => !actor.isClear);
  select((stage.pick(opaque, x, y) ?? stage.pick(view.actors, x, y))?.id);
}

function changeSpeed(by) {
  $("speed").selectedIndex = clamp($("speed").selectedIndex + by, 0, SPEEDS.length - 1);
}

function fit() {
  view.isFitted = true;
  stage.fit(home);
  turn("follow", false);
}

function moveCamera(move) {
  view.isFitted = false;
  move();
  redraw();
}

/** The bodies to draw. Over the first run, the second shows only those that differ, as ghosts. */
function actorsOf([first, second]) {
  const actor = (side, isGhost) => (body) => ({
    body,
    isGhost,
    isClear: !body.look.enabled || (isOn("x-ray") && body.kind !== "dynamic"),
    color: bodyColor(body, side),
    isSelected: body.id === view.selected,
  });
  if (!second) return first.bodies.map(actor(null, false));
  const others = isOn("show-b") ? second.bodies : [];
  if (!isOn("show-a"))
    return others.map((body) => actor(body.kind === "static" ? "a" : "b", false)(body));
  const ghosts = others.filter((body) => !isSameBody(first.byId.get(body.id), body));
  return [...first.bodies.map(actor("a", false)), ...ghosts.map(actor("b", true))];
}

function withWheels(actor) {
  const color = mix(actor.color, COLORS.tyre, 0.6);
  return [actor, ...actor.body.wheels.map((body) => ({ ...actor, body, color }))];
}

/** The part of the scene that the state card, the notes and an open list leave free, in its own pixels. */
function freeArea() {
  const [scene, card, notes, list] = ["scene", "inspector", "notes", "events"].map((id) =>
    $(id).getBoundingClientRect(),
  );
  const right =
    (card.width > 0 && card.top < scene.bottom - 1 ? card.left : scene.right) - scene.left;
  const left = $("events").className === "open" && list.right < right - 80 ? list.right : 0;
  return { left, top: Math.max(0, notes.bottom - scene.top), right, bottom: scene.height };
}

function draw() {
  const tick = ticks[frameNow()];
  const frames = runs.map((run) => run.frame(tick));
  const shown = isOn("show-a") && runs[0].holds(tick) ? frames[0] : frames.at(-1);
  // First, since on a narrow screen the card takes its room from the scene.
  showInspector(view.selected, frames);

  const { clientWidth, clientHeight } = sizedContext($("scene")).canvas;
  const [width, height] = [Math.max(clientWidth, 1), Math.max(clientHeight, 1)];
  const resized = width !== stage.width || height !== stage.height;
  Object.assign(stage, { width, height });
  const bodies = actorsOf(frames);
  view.actors = bodies.flatMap(withWheels);
  if (view.isFitted && resized) stage.fit(home);
  const selected = view.actors.find((actor) => actor.isSelected)?.body;
  if (selected && isOn("follow")) stage.target = selected.p;
  else if (selected && (view.seeksSelected || resized) && reveal(stage, selected, freeArea()))
    view.isFitted = false;
  view.seeksSelected = false;
  stage.draw(view.actors, isOn("show-contacts") ? shown.contacts : []);
  drawFields(stage, shown.fields);
  if (isOn("show-joints")) drawJoints(stage, shown.joints);
  drawCharacters(stage, bodies);
  // The plane outlines the selected body, and nothing there can hide that.
  const isMarked = ({ body, isSelected }) =>
    view.pointedAt.includes(body.id) || (isSelected && lead.dimension === 3);
  bodies
    .filter((actor) => isMarked(actor) && !actor.isGhost)
    .forEach(({ body }) => drawBrackets(stage, body));

  const awake = shown.bodies.filter((body) => body.awake).length;
  const tally = [
    counted(shown.byId.size, "body", "bodies"),
    `${awake} awake`,
    counted(shown.contacts.length, "contact point"),
  ];
  $("summary").textContent = [`${lead.dimension}D`, ...tally].join(" · ");
  $("scrubber").value = frameNow();
  $("scrubber").setAttribute("aria-valuetext", `tick ${tick}`);
  // Padding keeps the scrubber's width the same at every tick.
  const [seconds, allSeconds] = [tick, lead.lastTick].map((it) => (it / lead.tick_rate).toFixed(2));
  $("tick").textContent = String(tick).padStart(String(lead.lastTick).length);
  $("time").textContent = `/ ${lead.lastTick}  ${seconds.padStart(allSeconds.length)} s`;
  $("help").hidden = !isOn("show-help");
  happenings.show(sidesShown(), tick);
  address.follow();
}

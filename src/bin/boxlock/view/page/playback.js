// The state of the page: the playhead, the selection, and drawing both.

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 64, 256];

const { marks: markNames, difference, ...data } = JSON.parse($("data").textContent);
/** Runs of different dimensions cannot be overlaid, so the page then shows the first alone. */
const runs = data.runs
  .filter((print) => print.dimension === data.runs[0].dimension)
  .map((print) => new Run(print, markNames));
/** The frames and the marks are those of the run that ends later. */
const lead = best(runs, (run) => run.lastTick);
const { ticks } = lead;
const markCounts = ticks.map((tick) => lead.marksAt(tick).counts);
const stage = new (lead.dimension === 2 ? Plane : Space)(sizedContext($("scene")), redraw);
const home = firstView(lead);

const view = {
  /** The playhead in ticks, which lies between frames while playing. */
  time: lead.firstTick,
  selected: null,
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
  view.clock = null;
  turn("play");
}

function goTo(frame) {
  view.time = ticks[clamp(frame, 0, ticks.length - 1)];
  turn("play", false);
}

function goToMark(direction) {
  let frame = frameNow() + direction;
  while (markCounts[frame]?.every((count) => count === 0)) frame += direction;
  if (markCounts[frame]) goTo(frame);
}

/** Opens a tick, or the frame before it, with an entity selected or none. */
function openAt(tick, entity) {
  view.selected = /^\d+$/.test(entity) ? BigInt(entity) : null;
  goTo(floorIndex(ticks, Number(tick) || 0));
}

function select(id) {
  view.selected = id ?? null;
  redraw();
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

function draw() {
  const tick = ticks[frameNow()];
  const frames = runs.map((run) => run.frame(tick));
  const shown = isOn("show-a") && runs[0].holds(tick) ? frames[0] : frames.at(-1);

  const { clientWidth, clientHeight } = sizedContext($("scene")).canvas;
  const [width, height] = [Math.max(clientWidth, 1), Math.max(clientHeight, 1)];
  const resized = width !== stage.width || height !== stage.height;
  Object.assign(stage, { width, height });
  view.actors = actorsOf(frames).flatMap(withWheels);
  if (view.isFitted && resized) stage.fit(home);
  const followed = isOn("follow") && view.actors.find((actor) => actor.isSelected);
  if (followed) stage.target = followed.body.p;
  stage.draw(view.actors, isOn("show-contacts") ? shown.contacts : []);
  drawFields(stage, shown.fields);
  if (isOn("show-joints")) drawJoints(stage, shown.joints);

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
  showInspector(view.selected, frames);
  showEvents(markNames, lead.marksAt(tick));
}

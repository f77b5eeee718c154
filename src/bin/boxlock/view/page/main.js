// Connects the controls, and opens the page.

const BUTTONS = {
  play: togglePlay,
  back: () => goTo(frameNow() - 1),
  step: () => goTo(frameNow() + 1),
  "previous-event": () => goToMark(-1),
  "next-event": () => goToMark(1),
  "show-a": () => turnSide("show-a"),
  "show-b": () => turnSide("show-b"),
  copy: () => address.copy(),
  fit,
};
for (const button of document.querySelectorAll("button")) {
  onPress(button, BUTTONS[button.id] ?? (() => turn(button.id)));
}
$("scrubber").addEventListener("input", () => goTo(Number($("scrubber").value)));

watchPointer($("scene"), {
  drag: (...motion) => moveCamera(() => stage.drag(...motion)),
  zoom: (...motion) => moveCamera(() => stage.zoom(...motion)),
  click: selectAt,
});

watchKeys({
  " ": togglePlay,
  arrowleft: (event) => goTo(frameNow() - (event.shiftKey ? 10 : 1)),
  arrowright: (event) => goTo(frameNow() + (event.shiftKey ? 10 : 1)),
  home: () => goTo(0),
  end: () => goTo(Infinity),
  "[": () => goToMark(-1),
  "]": () => goToMark(1),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  escape: () => (isOn("show-help") ? turn("show-help") : select(null)),
  f: fit,
  l: () => turn("follow"),
  c: () => turn("show-contacts"),
  j: () => turn("show-joints"),
  x: () => turn("x-ray"),
  "?": () => turn("show-help"),
  ...(runs.length > 1 && { a: BUTTONS["show-a"], b: BUTTONS["show-b"] }),
});

if (difference) {
  const note = addNote("difference", `first difference: ${difference.text}`);
  note.addEventListener("click", () =>
    openAt(difference.tick, difference.entity && BigInt(difference.entity)),
  );
} else if (runs.length > 1) {
  addNote(
    "",
    `the states agree on every tick${runs.some((run) => run.firstTick) ? " that both hold" : ""}`,
  );
}
if (cause) addNote("cause", cause);
introduce(runs, markNames);
if (stage.painter === null) addNote("", "this browser has no WebGL 2, so only edges are drawn");

// A thinned run starts at a speed that shows a few frames a second.
const ticksPerFrame = (lead.lastTick - lead.firstTick) / Math.max(1, ticks.length - 1);
const isLively = (speed) => speed >= 1 && speed * Math.max(lead.tick_rate, 4) >= 4 * ticksPerFrame;
$("speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
$("speed").value = SPEEDS.find(isLively) ?? SPEEDS.at(-1);
$("scrubber").max = ticks.length - 1;

new ResizeObserver(showMarks).observe($("marks"));
new ResizeObserver(redraw).observe($("scene"));
addEventListener("hashchange", (event) => address.open(event.newURL));
address.open(location.href);

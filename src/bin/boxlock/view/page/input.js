// Turns the pointer, the wheel and the keys into calls.

/** A press that moves fewer pixels than this is a click. */
const CLICK_TRAVEL = 5;

/** `on` has drag(dx, dy, pans), zoom(factor, x, y) and click(x, y). */
function watchPointer(canvas, on) {
  const pointers = new Map();
  const at = (event) => [event.offsetX, event.offsetY, 0];
  let travel = 0;

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at(event));
    travel = pointers.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), at(event)];
    if (!from) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    travel += norm(sub(to, from));
    const [dx, dy] = mul(sub(to, from), 1 / pointers.size);
    on.drag(dx, dy, Boolean(other) || event.shiftKey || event.buttons > 1);
    if (other)
      on.zoom((norm(sub(to, other)) + 1) / (norm(sub(from, other)) + 1), ...mix(to, other, 0.5));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < CLICK_TRAVEL && event.button === 0)
      on.click(...at(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  const turnWheel = (event) => {
    event.preventDefault();
    // A wheel may count in lines, and a pinch on a touchpad comes as small turns with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1);
    on.zoom(Math.exp(-clamp(pixels, -400, 400) / 600), ...at(event));
  };
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}

/** A button that the pointer presses gives the focus up, so that Space goes on playing and pausing. */
function onPress(button, action) {
  button.addEventListener("click", (event) => {
    if (event.detail > 0) button.blur();
    action();
  });
}

/** `actions` maps keys, in lower case, to functions of the event. */
function watchKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    // AltGr, which types brackets on many keyboards, comes as Ctrl with Alt.
    if (!action || event.metaKey || event.ctrlKey !== event.altKey) return;
    if (event.key === " " && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    action(event);
  });
}

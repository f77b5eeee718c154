// The marks behind the scrubber: a bar for each frame's contact events, and a lane above for the
// rarer sensor events, joint events and commands.

const CONTACT_MARKS = ["end", "begin", "hit"];

/** Sizes a canvas to its box, and gives its context, which then counts in CSS pixels. */
function sizedContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
    Math.max(1, Math.round(size * devicePixelRatio)),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return Object.assign(context, { lineJoin: "round", font: "12px ui-monospace, monospace" });
}

/** `counts` has a row for each frame and a column for each name. `flagged` is a frame, or -1. */
function drawMarks(canvas, names, counts, flagged) {
  const context = sizedContext(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  // The thumb is 4 pixels wide, and its middle stops short of the ends.
  const left = (frame) =>
    1 + 2 * Math.round((frame / Math.max(1, counts.length - 1)) * (width / 2 - 2));
  const columns = new Map();
  counts.forEach((row, frame) => {
    const sums = columns.get(left(frame));
    columns.set(
      left(frame),
      row.map((count, mark) => count + (sums?.[mark] ?? 0)),
    );
  });
  const total = (sums) => CONTACT_MARKS.reduce((sum, name) => sum + sums[names.indexOf(name)], 0);
  const most = Math.max(...[...columns.values()].map(total));

  context.clearRect(0, 0, width, height);
  context.fillStyle = css(COLORS.static, 0.25);
  context.fillRect(0, 0, width, height);
  for (const [x, sums] of columns) {
    const bar = 3 + (height - 14) * Math.sqrt(total(sums) / most);
    let top = height;
    for (const name of CONTACT_MARKS) {
      const share = (bar * sums[names.indexOf(name)]) / total(sums);
      context.fillStyle = css(MARK_COLORS[name]);
      if (share > 0) context.fillRect(x, (top -= share), 2, share);
    }
    const rare = names.find((name, mark) => sums[mark] > 0 && !CONTACT_MARKS.includes(name));
    if (rare) {
      context.fillStyle = css(MARK_COLORS[rare]);
      context.fillRect(x, 2, 2, 6);
    }
  }
  if (flagged >= 0) {
    context.fillStyle = css(COLORS.b, 0.15);
    context.fillRect(left(flagged), 0, width, height);
    context.fillStyle = css(COLORS.b);
    context.fillRect(left(flagged), 0, 2, height);
  }
}

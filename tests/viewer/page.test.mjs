// The viewer's page in a browser. Run it with .ci/viewer.

import assert from "node:assert/strict";
import { resolve } from "node:path";

import { boxlock, pageTest, script } from "./harness.mjs";

// The scenery is grey. An entity that is 1 modulo 7 is amber, as is the second run of a diff, and
// stays warm when it sleeps.
const amber = (r, g, b) => r > g && g > b + 8;
const green = (r, g, b) => g > r + 50 && g > b + 15;
const red = (r, g, b) => r > 200 && g < 110;
const teal = (r, g, b) => g > r + 50 && b > r + 45 && g >= b;
const white = (r, g, b) => Math.min(r, g, b) > 245;

/** Amber, and not a number that JavaScript can hold. */
const HUGE_ID = "18446744073709551615";

const step = (ticks) => ({ step: { ticks } });
const ball = (radius, more) => ({ geometry: { ball: { radius } }, ...more });
const near = (found, expected, tolerance) =>
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not ${expected} ± ${tolerance}`);

for (const n of [2, 3]) {
  const at = (x, y, z = 0) => [x, y, z].slice(0, n);
  const box = (...half) => ({ geometry: { box: { half_extents: at(...half) } } });
  const spawn = (entity, position, shape, more) => ({
    spawn: { entity, position, shapes: [shape], ...more },
  });
  const ground = spawn(2, at(0, -0.5), box(5000, 0.5, 5000), { kind: "static" });
  const drop = [ground, spawn(HUGE_ID, at(0, 3), ball(0.5))];

  pageTest(`${n}D: a click gives the exact id and state at the scrubbed tick`, async (viewer) => {
    const spin = {
      set_velocity: { entity: HUGE_ID, linear: at(0.3, 0, 0.1), angular: n === 2 ? 1 : [1, 2, 3] },
    };
    const file = script("a", n, [...drop, spin, step(30), { state: {} }, step(30)]);
    const { bodies } = JSON.parse(boxlock(0, "run", file).split("\n")[5]);
    await viewer.view(file);
    const start = await viewer.find(amber);
    assert.ok(start.count > 500, "the first view is not lost on the huge ground");

    await viewer.page.click("#scrubber");
    assert.equal(await viewer.tick(), 30);
    const now = await viewer.find(amber);
    assert.ok(now.y > start.y + 30, "the ball is drawn lower");
    assert.equal(await viewer.click(now), HUGE_ID);
    const fields = ["position", "rotation", "linear_velocity", "angular_velocity"];
    const expected = fields
      .map((field) => bodies[1][field])
      .flatMap((it) => (typeof it === "number" ? it : Object.values(it)));
    assert.deepEqual(
      (await viewer.rows()).slice(2, -1).map((row) => Number(row[2])),
      expected,
    );
    assert.equal(await viewer.click({ x: 100, y: 415 }), "2");
    await viewer.press("Escape");
    await viewer.drawn();
    assert.ok(await viewer.page.isHidden("#inspector"));
  });

  pageTest(`${n}D: a resting body shows its contact and dims when it sleeps`, async (viewer) => {
    await viewer.view(script("a", n, [ground, spawn(1, at(0, 0.5), box(0.5, 0.5, 0.5)), step(90)]));
    await viewer.press("ArrowRight");
    assert.match(
      await viewer.text("#summary"),
      new RegExp(`1 awake · ${2 * n - 2} contact points`),
    );
    const [awake, contacts] = [await viewer.find(amber), await viewer.find(red)];
    assert.ok(contacts.count > 10 && contacts.y > awake.y, "the points are under the box");
    await viewer.press("c", "End");
    assert.equal((await viewer.find(red)).count, 0);
    assert.ok((await viewer.find(amber)).light < 0.85 * awake.light);
  });

  pageTest(
    `${n}D: bodies appear, change shape and vanish, and the camera moves`,
    async (viewer) => {
      const still = { gravity_scale: 0, can_sleep: false };
      await viewer.view(
        script("a", n, [
          spawn(3, at(-3, 0), ball(1, { sensor: true }), { kind: "static" }),
          ...[step(1), spawn(1, at(3, 0), ball(0.5), still), step(1)],
          ...[{ replace_shape: { entity: 1, shape_index: 0, shape: ball(1) } }, step(1)],
          ...[{ remove: { entity: 1 } }, step(1)],
        ]),
      );
      const areas = [];
      for (const key of ["Home", ...Array(4).fill("ArrowRight")]) {
        await viewer.press(key);
        areas.push((await viewer.find(amber)).count);
      }
      assert.deepEqual([areas[0], areas[1], areas[4]], [0, 0, 0]);
      near(areas[3] / areas[2], 4, 0.3);
      assert.equal(await viewer.click(await viewer.find(green)), "3");

      await viewer.press("Escape", "ArrowLeft", "ArrowLeft");
      const before = await viewer.find(amber);
      await viewer.page.mouse.move(before.x, before.y);
      await viewer.page.mouse.wheel(0, 300);
      await viewer.drawn();
      const zoomed = await viewer.find(amber);
      assert.ok(zoomed.count < 0.5 * before.count);
      await viewer.drag(zoomed, -120, 0);
      const moved = (await viewer.find(amber)).x - zoomed.x;
      if (n === 2) near(moved, -120, 1);
      else assert.ok(Math.abs(moved) > 3, "the camera has orbited");
      await viewer.press("f");
      assert.deepEqual(await viewer.find(amber), before);
    },
  );

  pageTest(`${n}D: the showcase draws`, async (viewer) => {
    await viewer.view(resolve(`examples/showcase${n === 2 ? "" : 3}.jsonl`));
    await viewer.open("#tick=90");
    assert.equal(await viewer.tick(), 90);
    const pale = (r, g, b) => r > 235 && g > 205 && b > 110 && b < 160;
    assert.ok((await viewer.find(pale)).count > 50, "joints are drawn");
    await viewer.press("j");
    assert.ok((await viewer.find(pale)).count < 10);
  });

  pageTest(`${n}D: a diff opens at the first difference and overlays the runs`, async (viewer) => {
    const push = { set_velocity: { entity: HUGE_ID, linear: at(-2, 0) } };
    const files = [
      script("a", n, [...drop, step(60)]),
      script("b", n, [...drop, step(20), push, step(40)]),
    ];
    boxlock(1, "diff", ...files, "--html", "page.html");
    await viewer.open();
    assert.equal(await viewer.tick(), 21);
    assert.equal(await viewer.text("h2"), `entity ${HUGE_ID}`);
    assert.deepEqual(
      (await viewer.rows()).find((row) => row[0] === "linear_velocity"),
      ["linear_velocity", "x", "0", "-2"],
    );
    await viewer.press("ArrowLeft");
    assert.equal((await viewer.find(amber)).count, 0);
    await viewer.press("End");
    assert.ok((await viewer.find(amber)).count > 100, "the second run has its own ball");
  });

  pageTest(
    `${n}D: a diff gives its cause, and each run's own events and commands`,
    async (viewer) => {
      const throwDown = { set_velocity: { entity: HUGE_ID, linear: at(0, -9) } };
      const files = [
        script("a", n, [...drop, step(60)]),
        script("b", n, [...drop, step(20), throwDown, step(40)]),
      ];
      const printed = boxlock(1, "diff", ...files, "--html", "page.html").trimEnd();
      await viewer.open();
      assert.equal(
        (await viewer.text(".cause")).toLowerCase(),
        printed.slice(printed.indexOf("\n") + 1).toLowerCase(),
      );
      assert.equal(await viewer.text("#events"), `B: set_velocity ${HUGE_ID}`);
      await viewer.page.click("#next-event");
      assert.match(await viewer.text("#events"), /^B: (begin|hit) 2 · /);
      await viewer.press("b");
      assert.equal(await viewer.text("#events"), "");
      await viewer.page.click("#next-event");
      assert.match(await viewer.text("#events"), /^A: (begin|hit) 2 · /);
    },
  );

  pageTest(`${n}D: a link opens with its body in view, however far it is`, async (viewer) => {
    const crowd = [3, 4, 6, 7].map((id) => spawn(7 * id, at(id, 0.5), ball(0.5)));
    await viewer.view(
      script("a", n, [ground, ...crowd, spawn(1, at(900, 0.2, 70), ball(0.2)), step(5)]),
    );
    assert.equal((await viewer.find(amber)).count, 0);
    await viewer.open("#tick=3&entity=1");
    const [body, mark] = [await viewer.find(amber), await viewer.find(white)];
    assert.ok(body.count > 100 && mark.count > 40 && (await viewer.isUncovered(body)));
    near(mark.x, body.x, 6);
  });

  pageTest(`${n}D: at 360 pixels nothing is hidden`, async (viewer) => {
    await viewer.page.setViewportSize({ width: 360, height: 640 });
    const nudge = { set_velocity: { entity: HUGE_ID, linear: at(-1.2345678e-7, -0.012345678) } };
    const files = [[], [nudge]].map((more, side) =>
      script("ab"[side], n, [...drop, step(9), ...more, step(9)]),
    );
    boxlock(1, "diff", ...files, "--html", "page.html");
    await viewer.open("#tick=18&entity=" + HUGE_ID);
    assert.ok(await viewer.isUncovered(await viewer.find(white)));
    const [notes, card, scrubber] = await Promise.all(
      ["#notes", "#inspector", "#scrubber"].map((it) => viewer.page.locator(it).boundingBox()),
    );
    assert.ok(notes.y + notes.height <= card.y && Math.min(notes.width, scrubber.width) > 330);
    for (const selector of ["#inspector", "body"])
      assert.ok(
        await viewer.page.$eval(selector, (it) => it.scrollWidth <= it.clientWidth),
        selector,
      );
  });

  pageTest(`${n}D: a character has its own colour, and says whether it stands`, async (viewer) => {
    const capsule = { geometry: { capsule: { a: at(0, 0.4), b: at(0, 1.4), radius: 0.4 } } };
    const walk = (y) => [{ move_character: { entity: 5, translation: at(0.1, y) } }, step(1)];
    await viewer.view(
      script("a", n, [
        ground,
        spawn(5, at(0, 1), capsule, { kind: "kinematic" }),
        step(1),
        ...walk(-0.1),
        ...walk(-2),
      ]),
    );
    assert.equal((await viewer.find(teal)).count, 0);
    for (const [tick, grounded] of [
      [2, "false"],
      [3, "true"],
    ]) {
      await viewer.open(`#tick=${tick}&entity=5`);
      assert.ok((await viewer.find(teal)).count > 300);
      assert.equal((await viewer.rows()).find(([name]) => name === "grounded")[2], grounded);
    }
  });
}

const FALL = [{ spawn: { entity: 1, shapes: [ball(0.5)] } }];

pageTest("the buttons and keys step, play, pause and go to marks", async (viewer) => {
  const floor = { spawn: { entity: 2, kind: "static", position: [0, -3], shapes: [ball(0.5)] } };
  const file = script("a", 2, [...FALL, floor, step(6000)]);
  const [begin] = JSON.parse(boxlock(0, "run", file).split("\n")[3]).events;
  await viewer.view(file);
  for (const button of ["#step", "#step", "#step", "#back"]) await viewer.page.click(button);
  assert.equal(await viewer.tick(), 2);
  await viewer.press("Shift+ArrowRight");
  assert.equal(await viewer.tick(), 12);
  await viewer.press("]");
  assert.equal(await viewer.tick(), begin.tick);
  assert.match(await viewer.text("#events"), /begin 1 · 2/);
  assert.ok((await viewer.find(red, "#marks")).count > 0, "the hit is marked on the scrubber");

  await viewer.page.click("#play");
  await viewer.page.waitForFunction(() => Number(document.getElementById("tick").textContent) > 50);
  await viewer.press("Space");
  const paused = await viewer.tick();
  assert.equal(await viewer.tick(), paused);
  await viewer.page.selectOption("#speed", "256");
  await viewer.press("Space");
  await viewer.page.waitForSelector("#play[aria-pressed=false]");
  assert.equal(await viewer.tick(), 6000);
});

pageTest(
  "the address follows the tick and the selection, and a button copies it",
  async (viewer) => {
    const { page } = viewer;
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await viewer.view(script("a", 2, [...FALL, step(600)]));
    await viewer.open("#tick=120&entity=1");
    await page.click("#scrubber");
    const tick = await viewer.tick();
    near(tick, 300, 2);
    await page.waitForURL((url) => url.hash === `#tick=${tick}&entity=1`);
    await viewer.press("Escape", "ArrowLeft");
    await page.click("#copy");
    await page.waitForURL((url) => url.hash === `#tick=${tick - 1}`);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  },
);

pageTest("a tick or an entity that does not exist gets a note", async (viewer) => {
  await viewer.view(script("a", 2, [step(5), ...FALL, step(5)]));
  for (const [hash, note] of [
    ["#tick=99", "The page has no tick 99, so this is tick 10; it has 0 to 10"],
    ["#tick=soon", "The page has no tick soon, so this is tick 0; it has 0 to 10"],
    ["#tick=7&entity=40", "The page has no entity 40"],
    ["#tick=2&entity=1", "Entity 1 does not exist at tick 2"],
    ["#tick=7&entity=1", ""],
  ]) {
    await viewer.open(hash);
    assert.equal(await viewer.text("#notes"), note);
  }
});

pageTest("a long list of events opens, and a click on one shows its bodies", async (viewer) => {
  const floor = { geometry: { box: { half_extents: [30, 0.5] } } };
  const row = Array.from({ length: 20 }, (_, i) => ({
    spawn: { entity: 10 + i, position: [2 * i - 20, 1], shapes: [ball(0.5)] },
  }));
  await viewer.view(
    script("a", 2, [{ spawn: { entity: 2, kind: "static", shapes: [floor] } }, ...row, step(3)]),
  );
  await viewer.page.click("#next-event");
  assert.match(await viewer.text("#events"), /and 14 more$/);
  await viewer.page.click("#more");
  await viewer.page.click("#events >> text=begin 2 · 29");
  assert.equal(await viewer.text("h2"), "entity 29");
  const marked = await viewer.find(white);
  await viewer.page.click("#previous-event");
  assert.equal(await viewer.tick(), 0);
  assert.ok(marked.count > (await viewer.find(white)).count + 40, "the two had brackets");
});

pageTest("a joint's event names it, and a skipped command is marked", async (viewer) => {
  const post = { spawn: { entity: 2, kind: "static" } };
  const joint = {
    create_joint: { joint: 77, entity_a: 2, entity_b: 1, kind: { weld: {} }, force_threshold: 1 },
  };
  const late = { schedule: { tick: 3, command: { remove: { entity: 9 } } } };
  await viewer.view(script("a", 2, [...FALL, post, joint, late, step(6)]));
  await viewer.open("#tick=4");
  assert.match(
    await viewer.text("#events"),
    /skipped: entity 9 does not exist.*joint_threshold of joint 77: /,
  );
  await viewer.press("ArrowRight");
  assert.doesNotMatch(await viewer.text("#events"), /skipped/);
});

pageTest("Space presses a button that has the focus, and otherwise plays", async (viewer) => {
  await viewer.view(script("a", 2, [...FALL, step(6000)]));
  await viewer.page.focus("#step");
  await viewer.press("Space", "Space");
  assert.equal(await viewer.tick(), 2);
  await viewer.page.click("#back");
  await viewer.press("Space");
  await viewer.page.waitForSelector("#play[aria-pressed=true]");
});

pageTest(
  "a thinned run says so, and an endless fall leaves the first view close",
  async (viewer) => {
    const slow = { set_gravity: { gravity: [0, -0.1] } };
    await viewer.view(script("a", 2, [...FALL, slow, step(40_001)]));
    assert.match(await viewer.text("#notes"), /thinned to one tick in 2/);
    assert.ok((await viewer.find(amber)).count > 500);
    await viewer.press("ArrowRight");
    assert.equal(await viewer.tick(), 2);
    await viewer.press("End");
    assert.equal(await viewer.tick(), 40_001);
  },
);

pageTest("markup in a file's or a snapshot's name stays text", async (viewer) => {
  const [file, name] = ["<img src=x onerror=alert(1)>&amp;", "</script><!--<img src=x>/*DATA*/"];
  await viewer.view(script(file, 2, [...FALL, step(5), { restore: { name } }]), 1);
  assert.equal(await viewer.text("#name"), file);
  assert.ok((await viewer.page.title()).includes(file));
  const error = await viewer.text(".error");
  assert.ok(error.startsWith("The run stopped at tick 5: line 4") && error.includes(name), error);
  assert.equal(await viewer.page.locator("img").count(), 0);
});

pageTest("the X-ray sees and clicks through a wall", async (viewer) => {
  const shell = { spawn: { entity: 2, kind: "static", shapes: [ball(1)] } };
  await viewer.view(script("a", 3, [...FALL, shell]));
  assert.equal((await viewer.find(amber)).count, 0);
  await viewer.press("x");
  assert.equal(await viewer.click(await viewer.find(amber)), "1");
});

pageTest("a wheel is drawn until it is removed, and selects its chassis", async (viewer) => {
  const chassis = { spawn: { entity: 1, gravity_scale: 0, shapes: [ball(0.1)] } };
  const scenery = { spawn: { entity: 2, kind: "static", position: [0, 0, -3], shapes: [ball(1)] } };
  const wheel = { set_vehicle: { entity: 1, wheels: [{ position: [0, 0, -1], radius: 0.6 }] } };
  const removal = { remove_vehicle: { entity: 1 } };
  await viewer.view(script("a", 3, [chassis, scenery, wheel, step(2), removal, step(2)]));
  const drawn = await viewer.find(amber);
  await viewer.press("End");
  assert.ok(drawn.count > 3 * (await viewer.find(amber)).count);
  await viewer.press("Home");
  assert.equal(await viewer.tick(), 0);
  assert.equal(await viewer.click(drawn), "1");
});

pageTest("a replay file that begins late opens and plays from its first tick", async (viewer) => {
  const resting = { spawn: { entity: 1, gravity_scale: 0, shapes: [ball(1)] } };
  boxlock(0, "run", script("a", 2, [resting, step(500)]), "--save", "saved");
  boxlock(0, "run", script("b", 2, [step(20)]), "--load", "saved", "--record", "late");
  await viewer.view("late");
  assert.equal(await viewer.tick(), 500);
  assert.equal(await viewer.click(await viewer.find(amber)), "1");
  await viewer.press("End");
  assert.equal(await viewer.tick(), 520);
  await viewer.press("Space", "Space");
  assert.ok((await viewer.tick()) >= 500);
});

pageTest("an empty scene opens", async (viewer) => {
  await viewer.view(script("a", 3, []));
  await viewer.press("Space", "]");
  assert.match(await viewer.text("#summary"), /0 bodies/);
  assert.equal(await viewer.click({ x: 400, y: 200 }), null);
});

pageTest("without WebGL a 3D page draws edges and says so", async (viewer) => {
  await viewer.page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
  });
  await viewer.view(script("a", 3, FALL));
  assert.match(await viewer.text("#notes"), /no WebGL/);
  assert.equal(await viewer.click(await viewer.find(amber)), "1");
});

// The page: two peers, the network between them, and the controls.

import { init } from "boxlock/2d";

import { clickedPoint, draw } from "./draw.js";
import { TICK_RATE } from "./game.js";
import { Link } from "./network.js";
import { type Packet, Peer } from "./peer.js";

await init();

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

function slider(id: string): number {
  const { value } = element(id) as HTMLInputElement;
  element(`${id}-shown`).textContent = value;
  return Number(value);
}

const links = [new Link<Packet>(1), new Link<Packet>(2)];
const sides = links.map((inbox, i) => {
  const peer = new Peer(i === 0);
  const canvas = element(`world-${i}`) as HTMLCanvasElement;
  canvas.addEventListener("pointerdown", (click) => (peer.clicked = clickedPoint(canvas, click)));
  return { peer, canvas, inbox, outbox: links[1 - i] ?? inbox, status: element(`status-${i}`) };
});

let now = 0;

function tick(): void {
  const [delay, loss] = [(slider("delay") / 1000) * TICK_RATE, slider("loss") / 100];
  for (const { peer, inbox, outbox } of sides) {
    for (const packet of inbox.arrived(now)) peer.receive(packet);
    outbox.send(peer.advance(), now, delay, loss);
  }
  now++;
}

/** In a real game each peer would send the other the digest of a confirmed tick now and then. */
function show(): void {
  const confirmed = Math.min(...sides.map(({ peer }) => peer.confirmed));
  const digests = sides.map(({ peer, canvas, status }) => {
    const digest = peer.world.digestAt(confirmed);
    draw(canvas, peer.world);
    status.textContent =
      `predicted ${peer.world.digest} at tick ${peer.world.tick}\n` +
      `confirmed ${digest} at tick ${confirmed}\nrollbacks ${peer.rollbacks}`;
    return digest;
  });
  const agree = digests[0] === digests[1];
  element("verdict").textContent =
    `The digests ${agree ? "agree" : "differ"} at tick ${confirmed}.`;
  element("verdict").classList.toggle("desync", !agree);
}

/** Ticks of real time that have not been played. A hidden tab gets no frames, and skips its time. */
let owed = 0;
let last = performance.now();

requestAnimationFrame(function frame(time) {
  owed = Math.min(owed + ((time - last) / 1000) * TICK_RATE, 8);
  last = time;
  for (; owed >= 1; owed--) tick();
  show();
  requestAnimationFrame(frame);
});

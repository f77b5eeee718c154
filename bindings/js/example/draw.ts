// Draws a world on a canvas, from its poses.

import type { Vec2, World2 } from "boxlock/2d";

import { BALL, BALL_RADIUS, BOX_HALF, HEIGHT, WIDTH } from "./game.js";

/** The point of the world that was clicked. */
export function clickedPoint(canvas: HTMLCanvasElement, click: MouseEvent): Vec2 {
  const x = (click.offsetX / canvas.clientWidth - 0.5) * WIDTH;
  return { x, y: (1 - click.offsetY / canvas.clientHeight) * HEIGHT };
}

export function draw(canvas: HTMLCanvasElement, world: World2): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const scale = canvas.width / WIDTH;
  pen.reset();
  const { entities, positions, rotations } = world.poses();
  for (const [i, entity] of entities.entries()) {
    if (entity < BALL) continue;
    const [x = 0, y = 0] = positions.subarray(2 * i, 2 * i + 2);
    const [cos = 1, sin = 0] = rotations.subarray(2 * i, 2 * i + 2);
    pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height);
    pen.transform(cos, sin, -sin, cos, x, y);
    pen.fillStyle = entity === BALL ? "#f2f4f8" : `hsl(${Number(entity) * 7} 65% 62%)`;
    pen.beginPath();
    if (entity === BALL) pen.arc(0, 0, BALL_RADIUS, 0, 2 * Math.PI);
    else pen.rect(-BOX_HALF, -BOX_HALF, 2 * BOX_HALF, 2 * BOX_HALF);
    pen.fill();
  }
}

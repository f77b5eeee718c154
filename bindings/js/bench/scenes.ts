// The pyramids and piles of the native benchmark, bench/src/scene.rs. The plane drops every z.

import type { Dimension } from "boxlock";

export type Triple = [number, number, number];

export interface Part {
  position: Triple;
  /** A box's half extents, or a ball's radius. */
  size: Triple | number;
}

export interface Scene {
  name: string;
  dimension: Dimension;
  floor: Part;
  bodies: Part[];
}

function floor(reach: number): Part {
  return { position: [0, -0.5, 0], size: [reach, 0.5, reach] };
}

/** Unit boxes, one deep. */
export function pyramid(dimension: Dimension): Scene {
  const base = dimension === 2 ? 60 : 44;
  const bodies: Part[] = [];
  for (let row = 0; row < base; row++) {
    for (let column = 0; column < base - row; column++) {
      const x = column - 0.5 * (base - row - 1);
      bodies.push({ position: [x, 0.5 + row, 0], size: [0.5, 0.5, 0.5] });
    }
  }
  return { name: "pyramid", dimension, floor: floor(base), bodies };
}

/** A number from -1 to 1 that depends only on the seed: SplitMix64's finalizer. */
function noise(seed: number): number {
  let bits = BigInt.asUintN(64, BigInt(seed + 1) * 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return Number(bits >> 40n) / 2 ** 23 - 1;
}

/** Boxes and balls that drop onto a floor and topple. */
export function pile(dimension: Dimension): Scene {
  const [count, side] = dimension === 2 ? [2000, 100] : [1000, 10];
  const along = (index: number): number => index - 0.5 * (side - 1);
  const bodies = Array.from({ length: count }, (_, i): Part => {
    const cell = i % 100;
    const x = along(cell % side) + 0.04 * noise(2 * i);
    const z = along(Math.floor(cell / side)) + 0.04 * noise(2 * i + 1);
    const size: Part["size"] = i % 3 === 0 ? [0.45, 0.45, 0.45] : 0.45;
    return { position: [x, Math.floor(i / 100) + 0.5, z], size };
  });
  return { name: "pile", dimension, floor: floor(side / 2 + 25), bodies };
}

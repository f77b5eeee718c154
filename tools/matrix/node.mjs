// Runs a WebAssembly program: node node.mjs PROGRAM [ARGUMENT...]
//
// It supplies arguments and output and nothing else, so a program that lacks a C function does not
// start. It first prints which engines the program holds, going by the names of its functions.

import { readFileSync, writeSync } from "node:fs";

const [path, ...rest] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(path));

const names = Buffer.from(WebAssembly.Module.customSections(module, "name")[0]);
const engines = [2, 3].filter((n) => names.includes(`boxlock_d${n}_baseline_b${n}`));
writeSync(1, `holds ${engines.map((n) => `Box${n}D`).join(" and ")}\n`);

const bytes = (start, length) => Buffer.from(exports.memory.buffer, start >>> 0, length);
const { exports } = new WebAssembly.Instance(module, {
  console: {
    read_arguments: (start, capacity) => bytes(start, capacity).write(rest.join(" ")),
    write_output: (start, length) => writeSync(1, bytes(start, length)),
  },
});
process.exitCode = exports.main(0, 0);

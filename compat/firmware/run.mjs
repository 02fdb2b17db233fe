// Runs a program of this folder under QEMU, on the stored vectors of the functions that it computes:
// node run.mjs FILE NAME...
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [file, ...names] = process.argv.slice(2);
const vectors = readFileSync(new URL("../../data/vectors.txt", import.meta.url), "utf8");
const isNan = (bits) => (bits & 0x7fffffff) > 0x7f800000;

names.forEach((name, column) => {
  const lines = vectors.split(`[${name}]\n`)[1].split("[")[0].trim().split("\n");
  const rows = lines.map((line) => line.split(" ").map((word) => parseInt(word, 16)));
  // A function of one argument ignores the second number.
  const input = Uint32Array.from(rows.flatMap((row) => row.slice(0, 2)));
  // QEMU 7.2 cannot start an M-profile CPU in user mode. This one has the same instructions, and more.
  const output = execFileSync("qemu-arm", ["-cpu", "cortex-a7", file], { input });
  rows.forEach((row, index) => {
    const [result, expected] = [output.readUInt32LE(4 * (index * names.length + column)), row.at(-1)];
    if (result !== expected && !(isNan(result) && isNan(expected))) {
      throw new Error(`${name} gives ${result.toString(16)} for the vector ${lines[index]}`);
    }
  });
});

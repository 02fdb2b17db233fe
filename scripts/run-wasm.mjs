// Runs a test binary built for wasm32-unknown-unknown: node scripts/run-wasm.mjs FILE
//
// That target has no arguments and no output of its own. Every test runs, and a panic is a trap
// whose stack trace names the test.
import { readFileSync } from "node:fs";

const host = {
  print_line(start, length) {
    console.log(Buffer.from(instance.exports.memory.buffer, start, length).toString());
  },
};
Error.stackTraceLimit = 50;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
process.exitCode = instance.exports.main(0, 0);

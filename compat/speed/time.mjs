// Prints the stand-in's speed over the libm crate's: node time.mjs MODULE [PATTERN]
//
// The two take turns in short rounds, and the best round of each counts, so a busy machine does little
// harm. Each case has fresh arguments in every round, which the CPU cannot learn to predict.
import { readFileSync } from "node:fs";

const uniform = (low, high) => () => low + (high - low) * Math.random();
const within = (size) => uniform(-size, size);
const logarithmic = (low, high) => () => low * (high / low) ** Math.random();

const angles = { "±0.01": [within(0.01)], "±0.5": [within(0.5)], "±π": [within(Math.PI)], "±100": [within(100)] };
const sines = { "±0.01": [within(0.01)], "±0.5": [within(0.5)], "±1": [within(1)] };
const exponents = { "±0.01": [within(0.01)], "±0.3": [within(0.3)], "±10": [within(10)] };
const positives = { "0.9 to 1.1": [uniform(0.9, 1.1)], "0.001 to 1000": [logarithmic(1e-3, 1e3)] };
const points = { "±1, ±1": [within(1), within(1)], "±0.1, 1 to 2": [within(0.1), uniform(1, 2)] };
const coordinates = { "±0.5": [within(0.5)], "±100": [within(100)] };
const cases = {
  sinf: angles, cosf: angles, sincosf: angles, tanf: angles,
  asinf: sines, acosf: sines, atanf: exponents, atan2f: points,
  expf: exponents, exp2f: exponents, expm1f: exponents,
  logf: positives, log2f: positives, log10f: positives,
  log1pf: { "±0.01": [within(0.01)], "±0.25": [within(0.25)], "0 to 10": [uniform(0, 10)] },
  powf: {
    "0 to 1, 2.2": [uniform(0, 1), () => 2.2],
    "0.1 to 10, ±4": [logarithmic(0.1, 10), within(4)],
    "±10, 2": [within(10), () => 2],
  },
  sinhf: exponents, coshf: exponents, tanhf: exponents,
  sqrtf: positives, cbrtf: positives, hypotf: points,
  floorf: coordinates, ceilf: coordinates, roundf: coordinates, truncf: coordinates,
  fmodf: { "±1, 2π": [within(1), () => 2 * Math.PI], "±100, 2π": [within(100), () => 2 * Math.PI] },
};

const [file, pattern = ""] = process.argv.slice(2);
const { exports } = (await WebAssembly.instantiate(readFileSync(file))).instance;
const count = exports.count();

/** Times both loops for a few rounds, and keeps the best time of each, in nanoseconds a call. */
function race({ name, draws: [x, y = () => 0], best }) {
  for (let round = 0; round < 8; round++) {
    for (let index = 0; index < count; index++) exports.set_arguments(index, x(), y());
    for (const library of ["theirs", "ours"]) {
      const loop = exports[`${library} ${name}`];
      const start = process.hrtime.bigint();
      loop();
      best[library] = Math.min(best[library], Number(process.hrtime.bigint() - start) / count);
    }
  }
}

const mean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
const row = (name, range, ...figures) =>
  console.log(name.padEnd(9) + range.padEnd(16) + figures.map((figure) => figure.padStart(12)).join(""));

const chosen = Object.entries(cases)
  .filter(([name]) => new RegExp(pattern).test(name))
  .map(([name, ranges]) =>
    Object.entries(ranges).map(([range, draws]) => ({ name, range, draws, best: { theirs: Infinity, ours: Infinity } })),
  );
if (chosen.length === 0) throw new Error(`no function matches '${pattern}'`);
// Many passes, so that a slow spell of the machine does not fall on all the rounds of one case.
for (let pass = 0; pass < 25; pass++) chosen.flat().forEach(race);

const speed = ({ best }) => best.theirs / best.ours;
row("", "arguments", "libm, ns", "ours, ns", "speed");
for (const timed of chosen.flat()) {
  row(timed.name, timed.range, ...[timed.best.theirs, timed.best.ours, speed(timed)].map((figure) => figure.toFixed(2)));
}
console.log(`slowest case: ${Math.min(...chosen.flat().map(speed)).toFixed(2)}`);
console.log(`geometric mean of the functions: ${mean(chosen.map((ranges) => mean(ranges.map(speed)))).toFixed(2)}`);

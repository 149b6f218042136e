// Times whole processes from outside, with GNU time, and prints medians.
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');

/** Runs a command to its end. An exit code other than 0 fails the benchmark. */
async function measure(bench, command, env = process.env) {
  const figures = path.join(bench.folder, 'time');
  const running = promisify(execFile)('time', ['-o', figures, '-f', '%e %U %S %M', ...command], {
    cwd: bench.folder,
    env,
    maxBuffer: 1 << 28,
  });
  running.child.stdin.end();
  const { stdout } = await running;
  const [wall, user, system, kilobytes] = fs.readFileSync(figures, 'utf8').split(' ').map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024, stdout };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function line(name, { wall, cpu, megabytes, calls, disk }) {
  const cell = (number, digits, unit) => (number === undefined ? '' : `${number.toFixed(digits).padStart(9)} ${unit}`);
  return name.padEnd(36) + cell(wall, 1, 's') + cell(cpu, 1, 'CPU s') + cell(megabytes, 0, 'MB') + cell(calls, 0, 'API calls') + cell(disk, 0, 'MB on disk');
}

/** Runs the sides in turn, round after round, so that a slow spell of the machine hits them alike. */
async function compare(rounds, sides) {
  const runs = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
  for (let round = 1; round <= rounds; round++) {
    for (const [name, run] of Object.entries(sides)) {
      runs[name].push(await run());
      console.error(line(`  ${round}: ${name}`, runs[name].at(-1)));
    }
  }
  return Object.fromEntries(
    Object.entries(runs).map(([name, all]) => {
      const figures = Object.keys(all[0]).filter((figure) => typeof all[0][figure] === 'number');
      const medians = Object.fromEntries(figures.map((figure) => [figure, median(all.map((run) => run[figure]))]));
      console.log(line(name, medians));
      return [name, medians];
    }),
  );
}

/** Prints a figure beside its target, and returns it. */
function judge(name, figure, most) {
  console.log(`${name}: ${figure.toFixed(2)} (at most ${most.toFixed(2)}: ${figure <= most ? 'met' : 'MISSED'})`);
  return Number(figure.toFixed(3));
}

module.exports = { compare, judge, measure };

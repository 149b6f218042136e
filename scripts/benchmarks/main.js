const { parseArgs } = require('node:util');
const { Bench } = require('../peers/bench');

const PARTS = {
  peer: 'A masked copy between orgs, beside SFDMU',
  files: 'A masked copy from files to files',
  'slow-org': 'An org that is the bottleneck',
  scale: 'One and ten million rows in a heap of 512 MB',
  scan: 'The leak scan',
};
const USAGE = `scripts/benchmark [--json] [--rounds N] [--share FRACTION] [${Object.keys(PARTS).join('|')}]...`;

function settings() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { json: { type: 'boolean' }, rounds: { type: 'string', default: '3' }, share: { type: 'string', default: '1' } },
  });
  const [rounds, share] = [Number(values.rounds), Number(values.share)];
  if (!positionals.every((part) => Object.hasOwn(PARTS, part)) || !(rounds >= 1 && share > 0)) {
    throw new Error('The arguments make no sense.');
  }
  return { parts: positionals.length ? positionals : Object.keys(PARTS).slice(0, 3), json: values.json, rounds, share };
}

async function main({ parts, json, ...sizes }) {
  const ratios = {};
  for (const part of parts) {
    console.log(`\n${PARTS[part]}`);
    const bench = new Bench();
    try {
      Object.assign(ratios, await require(`./${part}.js`)(bench, sizes));
    } finally {
      await bench.close();
    }
  }
  if (json) {
    const { wallRatio = null, cpuRatio = null, floorRatio = null, idealRatio = null, peakMegabytes = null } = ratios;
    console.log(JSON.stringify({ wallRatio, cpuRatio, floorRatio, idealRatio, peakMegabytes }));
  }
}

let chosen;
try {
  chosen = settings();
} catch (error) {
  console.error(`${error.message}\nUsage: ${USAGE}`);
  process.exit(2);
}
main(chosen).catch((error) => {
  console.error('FAILED:', error);
  process.exitCode = 1;
});

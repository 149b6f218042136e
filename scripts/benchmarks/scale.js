// Copy, backup, diff and mask in place with no read-back or scan, at two sizes, in a heap of 512 MB.
const assert = require('node:assert/strict');
const { Bench } = require('../peers/bench');
const { compare, judge } = require('./measure');
const orgs = require('./orgs');
const { Workspace } = require('./product');
const { customers } = require('./rows');

const selected = ({ objects }) => objects.filter(({ name }) => orgs.OBJECTS.includes(name)).reduce((sum, it) => sum + it.selected, 0);

async function atSize(rows, rounds) {
  console.log(`${rows.toLocaleString('en')} rows`);
  const data = customers(rows);
  let bench;
  let source;
  let workspace;
  const counted = (run, ...more) => orgs.counted([source, ...more], run);
  try {
    return await compare(rounds, {
      Copy: async () => {
        await bench?.close();
        bench = new Bench();
        orgs.create(bench, ['source', 'target']);
        let target;
        [source, target] = await bench.serve(['source', 'target']);
        await orgs.fill(source, data);
        workspace = new Workspace(bench, { SANDPIPER_OPTS: '-Xmx512m' }).connect('source', source).connect('target', target);
        const figures = await counted(() => workspace.run(orgs.copy(data, { verify: false, scan: false, stage: { drop: 'never' } })), target);
        await orgs.check(target, data);
        return { ...figures, disk: workspace.megabytes() };
      },
      Backup: async () => {
        const before = workspace.megabytes();
        const figures = await counted(() => workspace.measure('backup', 'source', '--name', 'before'));
        assert.equal(selected(figures.result), rows);
        return { ...figures, disk: workspace.megabytes() - before };
      },
      Diff: async () => {
        const [{ Id }] = await source.records('SELECT Id FROM Contact LIMIT 1');
        await source.request('PATCH', `sobjects/Contact/${Id}`, { Department: 'Moved' });
        const figures = await counted(() => workspace.measure('diff', '--from', 'before', '--to', 'source'));
        assert.deepEqual(figures.result.rows.map((row) => row.id), [Id]);
        return figures;
      },
      'Mask in place': async () => {
        const before = workspace.megabytes();
        const figures = await counted(() => workspace.run(orgs.maskInPlace(data), '--confirm', 'source'));
        await orgs.check(source, data);
        return { ...figures, disk: workspace.megabytes() - before };
      },
    });
  } finally {
    await bench?.close();
  }
}

module.exports = async function scale(_, { rounds, share }) {
  const large = await atSize(10_000_000 * share, rounds);
  const small = await atSize(1_000_000 * share, rounds);
  for (const work of Object.keys(small)) {
    judge(`${work}, time at the larger size`, large[work].wall / small[work].wall, 12);
    judge(`${work}, peak memory at the larger size`, large[work].megabytes / small[work].megabytes, 1.2);
  }
};

// A masked copy into an org that is the bottleneck, against the schedule of a client that costs nothing.
const { compare, judge } = require('./measure');
const orgs = require('./orgs');
const { Workspace } = require('./product');
const { customers } = require('./rows');

const LATENCY_MILLIS = 150;
const ROW_MICROS = 1000;
const WORKERS = 5;

/**
 * All workers are busy from the first row to the last, but for the requests that must follow each other: three to
 * read (a job, its end, its rows), and four to write (a job, a batch, its end, its results) for each level of rows.
 */
function idealSeconds(rows, levels) {
  return (rows * ROW_MICROS) / 1e6 / WORKERS + ((3 + 4 * levels) * LATENCY_MILLIS) / 1000;
}

module.exports = async function slowOrg(bench, { rounds, share }) {
  const rows = 250_000 * share;
  const data = customers(rows);
  const names = ['source', ...Array.from({ length: rounds }, (_, i) => `target${i}`)];
  orgs.create(bench, names);
  await orgs.fill((await bench.serve(['source']))[0], data);
  await bench.stopServers();

  // With no wait, each collision on a parent fails its rows, and so shows.
  const slowness = ['--latency', LATENCY_MILLIS, '--row-cost', ROW_MICROS, '--batch-workers', WORKERS, '--lock-wait', 0];
  const [source, ...targets] = await bench.serve(names, ...slowness.map(String));
  const { Sandpiper } = await compare(rounds, {
    Sandpiper: async () => {
      const target = targets.pop();
      const workspace = new Workspace(bench).connect('source', source).connect('target', target);
      const figures = await orgs.counted([source, target], () => workspace.run(orgs.copy(data, { verify: false, scan: false })));
      await orgs.check(target, data);
      return figures;
    },
  });
  const ideal = idealSeconds(rows, ['accounts', 'their subsidiaries', 'contacts'].length);
  judge('Rows sent again for a lock, in percent', (100 * Sandpiper.locked) / rows, 0.1);
  return { idealRatio: judge(`Time over the ideal ${ideal.toFixed(1)} s`, Sandpiper.wall / ideal, 1.25) };
};

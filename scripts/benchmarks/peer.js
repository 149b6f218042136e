// The same masked copy by Sandpiper and by SFDMU, each time into an empty org.
const path = require('node:path');
const { compare, judge, measure } = require('./measure');
const orgs = require('./orgs');
const { Workspace } = require('./product');
const { customers } = require('./rows');

/** SFDMU_COMMAND runs another release. It is started in the folder of export.json. */
const SFDMU = process.env.SFDMU_COMMAND ? ['sh', '-c', process.env.SFDMU_COMMAND] : [process.execPath, path.join(__dirname, '../peers/sfdmu.js')];
const PATTERNS = { Name: 'company_name', Phone: 'phone', FirstName: 'first_name', LastName: 'last_name', Email: 'email' };
const TUNED = { pollingIntervalMs: 100, createTargetCSVFiles: false };
const BY_REST = { ...TUNED, alwaysUseRestApiToUpdateRecords: true, restApiBatchSize: 200, parallelRestJobs: 4 };

function exportJson(data, source, target, settings) {
  return {
    ...settings,
    orgs: Object.entries({ source, target }).map(([name, org]) => ({ name, instanceUrl: org.url, accessToken: org.token })),
    objects: orgs.OBJECTS.map((object) => ({
      query: `SELECT Id, ${orgs.fields(data, object).join(', ')} FROM ${object}`,
      operation: 'Insert',
      externalId: 'Ext__c',
      updateWithMockData: true,
      mockFields: data[object].masked.map((name) => ({ name, pattern: PATTERNS[name] })),
    })),
  };
}

module.exports = async function peer(bench, { rounds, share }) {
  const data = customers(250_000 * share);
  const sfdmu = (settings) => (source, target) => {
    bench.write('export.json', exportJson(data, source, target, settings));
    return orgs.counted([source, target], () => measure(bench, SFDMU, bench.peerEnvironment));
  };
  const ours = (settings) => async (source, target) => {
    const workspace = new Workspace(bench).connect('source', source).connect('target', target);
    const figures = await orgs.counted([source, target], () => workspace.run(orgs.copy(data, settings)));
    workspace.remove();
    return figures;
  };
  const sides = {
    'Sandpiper, read-back and scan off': ours({ verify: false, scan: false }),
    'Sandpiper, defaults': ours({}),
    'SFDMU, tuned, Bulk': sfdmu(TUNED),
    'SFDMU, tuned, REST': sfdmu(BY_REST),
    'SFDMU, defaults': sfdmu({}),
  };

  const names = ['source', ...Array.from({ length: rounds * Object.keys(sides).length + 1 }, (_, i) => `target${i}`)];
  orgs.create(bench, names);
  const [source, ...targets] = await bench.serve(names);
  await orgs.fill(source, data);
  const checked = (side) => async () => {
    const target = targets.pop();
    const figures = await side(source, target);
    await orgs.check(target, data);
    return figures;
  };
  // Filling has warmed the server up for SFDMU's API. This does so for ours.
  await checked(Object.values(sides)[0])();
  const medians = await compare(rounds, Object.fromEntries(Object.entries(sides).map(([name, side]) => [name, checked(side)])));

  const [lean, , bulk, rest] = Object.values(medians);
  judge('API calls over those of its Bulk mode', lean.calls / bulk.calls, 1);
  return {
    wallRatio: judge('Wall time over its best', lean.wall / Math.min(bulk.wall, rest.wall), 1 / 3),
    cpuRatio: judge('CPU time over its best', lean.cpu / Math.min(bulk.cpu, rest.cpu), 1 / 2),
    peakMegabytes: Math.round(lean.megabytes),
  };
};

// The leak scan of an org that has been masked in place, against only reading its text.
const assert = require('node:assert/strict');
const { compare, judge, measure } = require('./measure');
const orgs = require('./orgs');
const { Workspace, compiled } = require('./product');
const { customers } = require('./rows');

module.exports = async function scan(bench, { rounds, share }) {
  const rows = 1_000_000 * share;
  const data = customers(rows);
  orgs.create(bench, ['source']);
  const [source] = await bench.serve(['source']);
  await orgs.fill(source, data);
  const workspace = new Workspace(bench).connect('source', source);
  await workspace.run(orgs.maskInPlace(data), '--confirm', 'source');
  await orgs.check(source, data);

  const reading = [...compiled(bench, 'Reading'), workspace.folder, 'source', ...orgs.OBJECTS];
  const { Reading, Scan } = await compare(rounds, {
    Reading: async () => {
      const figures = await measure(bench, reading, workspace.env);
      assert.equal(Number(figures.stdout), rows);
      return figures;
    },
    Scan: async () => {
      const figures = await workspace.measure('scan', 'source');
      const searched = figures.result.notes.find(({ code }) => code === 'scanned').message.match(/searched ([\d,]+) rows/)[1];
      assert.ok(Number(searched.replaceAll(',', '')) >= rows);
      return figures;
    },
  });
  const [{ Id }] = await source.records('SELECT Id FROM Contact LIMIT 1');
  await source.request('PATCH', `sobjects/Contact/${Id}`, { Email: data.Contact.row(7).Email });
  await assert.rejects(workspace.measure('scan', 'source'), ({ stdout }) => stdout.includes('real e-mail address'));
  judge('Time over reading', Scan.wall / Reading.wall, 2);
};

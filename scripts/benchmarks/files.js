// A masked copy from files to files, against the floor of reading, staging and writing the rows.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const readline = require('node:readline');
const { compare, judge, measure } = require('./measure');
const { Workspace, compiled } = require('./product');
const { csv, exportedContact } = require('./rows');

const MASKED = ['FirstName', 'LastName', 'Email', 'Phone', 'MobilePhone', 'Title', 'Department', 'Birthdate', 'MailingStreet', 'MailingCity', 'Description'];
const KEPT = ['Id', 'AccountId', 'LeadSource', 'HasOptedOutOfEmail', 'CreatedDate'];

async function check(file, rows, masked) {
  let header;
  let count = 0;
  for await (const line of readline.createInterface(fs.createReadStream(file))) {
    const cells = line.includes('"') ? line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/) : line.split(',');
    if (!header) {
      header = Object.fromEntries(cells.map((name, index) => [name, index]));
      continue;
    }
    const original = exportedContact(count++);
    const same = (field) => cells[header[field]] === original[field];
    assert.ok(KEPT.every(same) && MASKED.every((field) => cells[header[field]] && same(field) !== masked), line);
  }
  assert.equal(count, rows);
}

module.exports = async function files(bench, { rounds, share }) {
  const rows = 1_000_000 * share;
  const at = (name) => path.join(bench.folder, name);
  fs.mkdirSync(at('export'));
  await fs.promises.writeFile(at('export/Contact.csv'), csv(exportedContact, 0, rows));
  const floor = [...compiled(bench, 'Floor'), 'export/Contact.csv', 'floor.db', 'floor.csv'];

  const ours = (settings) => async () => {
    const workspace = new Workspace(bench);
    const figures = await workspace.run({ kind: 'copy', from: './export', to: './masked', ...settings });
    await check(at('masked/Contact.csv'), rows, true);
    fs.rmSync(at('masked'), { recursive: true });
    workspace.remove();
    return figures;
  };
  const medians = await compare(rounds, {
    Floor: async () => {
      const figures = await measure(bench, floor);
      await check(at('floor.csv'), rows, false);
      fs.rmSync(at('floor.db'));
      return figures;
    },
    'Sandpiper, scan off': ours({ scan: false }),
    'Sandpiper, defaults': ours({}),
  });
  return { floorRatio: judge('Time over the floor', medians['Sandpiper, scan off'].wall / medians.Floor.wall, 2) };
};

// Practice orgs for a benchmark. They are filled and checked with no help from either side.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { csv } = require('./rows');

const OBJECTS = ['Account', 'Contact'];
const ROWS_A_JOB = 500_000;
const KEY_FIELD = `<CustomField xmlns="http://soap.sforce.com/2006/04/metadata">
  <fullName>Ext__c</fullName><label>Key</label><type>Text</type><length>20</length><externalId>true</externalId>
</CustomField>`;

/** Creates empty sandboxes whose accounts and contacts have a key. */
function create(bench, names) {
  const schema = path.join(bench.folder, 'schema');
  for (const object of OBJECTS) {
    const folder = path.join(schema, 'objects', object, 'fields');
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'Ext__c.field-meta.xml'), KEY_FIELD);
  }
  names.forEach((name) => bench.create(name, '--schema', schema));
}

async function finished(org, job) {
  for (;;) {
    const info = await (await org.request('GET', job)).json();
    if (info.state === 'JobComplete') return info;
    assert.ok(!['Failed', 'Aborted'].includes(info.state), info.errorMessage);
    await sleep(100);
  }
}

async function insert(org, object, row, from, to) {
  for (let start = from; start < to; start += ROWS_A_JOB) {
    const { id } = await (await org.request('POST', 'jobs/ingest', { object, operation: 'insert' })).json();
    const job = `jobs/ingest/${id}`;
    await org.request('PUT', `${job}/batches`, [...csv(row, start, Math.min(to, start + ROWS_A_JOB))].join(''));
    await org.request('PATCH', job, { state: 'UploadComplete' });
    assert.equal((await finished(org, job)).numberRecordsFailed, 0);
    await org.request('DELETE', job);
  }
}

async function fill(org, { Account, Contact, roots }) {
  await insert(org, 'Account', Account.row, 0, roots);
  await insert(org, 'Account', Account.row, roots, Account.count);
  await insert(org, 'Contact', Contact.row, 0, Contact.count);
}

async function eachRow(org, object, fields, action) {
  const { id } = await (await org.request('POST', 'jobs/query', { operation: 'query', query: `SELECT ${fields} FROM ${object}` })).json();
  const job = `jobs/query/${id}`;
  await finished(org, job);
  for (let locator = ''; locator !== 'null'; ) {
    const page = await org.request('GET', `${job}/results?maxRecords=100000${locator && `&locator=${locator}`}`);
    locator = page.headers.get('Sforce-Locator');
    // Every cell is quoted, and none here holds a quote.
    (await page.text()).split('\n').slice(1, -1).forEach((line) => action(line.slice(1, -1).split('","')));
  }
  await org.request('DELETE', job);
}

/** Every row is there once, with its parent and its kept values, and no masked field has its original. */
async function check(org, data) {
  for (const object of OBJECTS) {
    const { count, masked, row } = data[object];
    const paths = Object.keys(row(0));
    const seen = new Uint8Array(count);
    await eachRow(org, object, paths, (cells) => {
      const number = Number(cells[0].slice(1));
      const original = row(number);
      const right = (field, i) => (masked.includes(field) ? cells[i] && cells[i] !== original[field] : cells[i] === original[field]);
      if (seen[number]++ !== 0 || !paths.every(right)) {
        assert.fail(`${object} ${cells} is there twice, or is not a masked ${Object.values(original)}`);
      }
    });
    assert.ok(!seen.includes(0), `${object} ${seen.indexOf(0)} is missing`);
  }
}

/** Adds to a run's figures what the orgs counted meanwhile. */
async function counted(orgs, run) {
  const tally = () => Promise.all(orgs.map(async (org) => (await fetch(`${org.url}/practice/tally`)).json()));
  const before = await tally();
  const figures = await run();
  const after = await tally();
  const gained = (name) => after.reduce((sum, counts, i) => sum + counts[name] - before[i][name], 0);
  return { ...figures, calls: gained('requests'), locked: gained('rowsRefusedForLocks') };
}

/** Rules that mask the data's masked fields as the defaults would, and keep all others. */
const masks = (data) => ({
  '*.*': 'keep',
  ...Object.fromEntries(OBJECTS.flatMap((object) => data[object].masked.map((field) => [`${object}.${field}`, 'default']))),
});

/** The fields that hold data, lookups by their own names. */
const fields = (data, object) => Object.keys(data[object].row(0)).map((field) => field.replace('.Ext__c', 'Id'));

/** The template of a masked copy of just those fields. */
const copy = (data, settings) => ({
  kind: 'copy',
  from: 'source',
  to: 'target',
  select: [{ object: OBJECTS }],
  exclude: OBJECTS.map((object) => `${object}.*`),
  include: OBJECTS.flatMap((object) => fields(data, object).map((field) => `${object}.${field}`)),
  masks: masks(data),
  ...settings,
});

const maskInPlace = (data) => ({ kind: 'mask', to: 'source', masks: masks(data), scan: false });

module.exports = { OBJECTS, check, copy, counted, create, fields, fill, maskInPlace };

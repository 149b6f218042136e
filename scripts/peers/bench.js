// A scratch workspace with served practice orgs, and a quiet environment for the peer beside them.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const readline = require('node:readline');

const LAUNCHER = process.env.SANDPIPER_COMMAND ?? path.join(__dirname, '..', '..', 'sandpiper');
const SILENCERS = [
  'SF_DISABLE_TELEMETRY', 'SFDX_DISABLE_TELEMETRY', 'SF_AUTOUPDATE_DISABLE', 'SF_DISABLE_AUTOUPDATE',
  'SF_SKIP_NEW_VERSION_CHECK', 'SF_DISABLE_DNS_CHECK', 'SFDX_DISABLE_DNS_CHECK',
  'SF_USE_GENERIC_UNIX_KEYCHAIN', 'SF_DISABLE_LOG_FILE', 'SF_HIDE_RELEASE_NOTES',
];

class Bench {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sandpiper-peers-'));
  workspace = path.join(this.folder, 'workspace');
  servers = [];
  peerEnvironment = {
    PATH: process.env.PATH,
    PEERS: process.env.PEERS,
    HOME: this.folder,
    ...Object.fromEntries(SILENCERS.map((name) => [name, 'true'])),
  };

  /** Creates a practice org and serves it. */
  async org(name, ...options) {
    this.create(name, ...options);
    return (await this.serve([name]))[0];
  }

  create(name, ...options) {
    execFileSync(LAUNCHER, ['--workspace', this.workspace, 'practice', 'create', name, ...options]);
  }

  /** Serves practice orgs from one process. */
  async serve(names, ...options) {
    const args = ['--workspace', this.workspace, 'practice', 'serve', ...names, ...options];
    const server = spawn(LAUNCHER, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    this.servers.push(server);
    const orgs = [];
    for await (const line of readline.createInterface(server.stdout)) {
      if (orgs.push(new ServedOrg(JSON.parse(line))) === names.length) return orgs;
    }
    throw new Error(`${names} could not be served`);
  }

  async stopServers() {
    const running = this.servers.splice(0).filter((server) => server.exitCode === null);
    await Promise.all(running.map((server) => (server.kill(), once(server, 'exit'))));
  }

  write(name, content) {
    const file = path.join(this.folder, name);
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  }

  /** Runs a Node.js program of the peer's and returns what it printed. */
  peer(program, args, environment = {}) {
    return execFileSync(process.execPath, [program, ...args], {
      cwd: this.folder,
      env: { ...this.peerEnvironment, ...environment },
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  }

  async close() {
    await this.stopServers();
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** Looks into an org with no help from the peer that is being checked. */
class ServedOrg {
  constructor({ url, token }) {
    this.url = url;
    this.token = token;
  }

  /** A REST call. A body that is text goes as CSV, and any other as JSON. */
  async request(method, resource, body) {
    const text = typeof body === 'string';
    const reply = await fetch(new URL(resource, `${this.url}/services/data/v65.0/`), {
      method,
      headers: { Authorization: `Bearer ${this.token}`, 'Content-Type': text ? 'text/csv' : 'application/json' },
      body: text ? body : JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply;
  }

  async records(soql) {
    const records = [];
    for (let next = `query?q=${encodeURIComponent(soql)}`; next; ) {
      const page = await (await this.request('GET', next)).json();
      records.push(...page.records);
      next = page.nextRecordsUrl;
    }
    return records;
  }
}

async function withBench(name, work) {
  const bench = new Bench();
  try {
    await work(bench);
    console.log(`ok: ${name}`);
  } catch (error) {
    console.error(`FAILED: ${name}`, error.stdout ?? '', error);
    process.exitCode = 1;
  } finally {
    await bench.close();
  }
}

const installed = (peer, ...parts) => path.join(process.env.PEERS, peer, 'node_modules', ...parts);

module.exports = { Bench, LAUNCHER, installed, withBench };

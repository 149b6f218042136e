// The product under test, run as a user runs it.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { LAUNCHER } = require('../peers/bench');
const { measure } = require('./measure');

/** A new workspace, as its own user would have. */
class Workspace {
  constructor(bench, environment = {}) {
    this.bench = bench;
    this.folder = fs.mkdtempSync(path.join(bench.folder, 'client-'));
    this.env = { ...process.env, SANDPIPER_WORKSPACE: this.folder, ...environment };
  }

  connect(name, org) {
    this.env[`TOKEN_${name}`] = org.token;
    execFileSync(LAUNCHER, ['org', 'add', name, '--url', org.url, '--token-env', `TOKEN_${name}`], { env: this.env, stdio: 'pipe' });
    return this;
  }

  /** Measures a command, and adds what it printed as `result`. */
  async measure(...args) {
    const figures = await measure(this.bench, [LAUNCHER, ...args, '--json'], this.env);
    return { ...figures, result: JSON.parse(figures.stdout) };
  }

  /** Measures a template's run, which must end with no row failed and no finding. */
  async run(template, ...options) {
    const figures = await this.measure('run', this.bench.write('template.yaml', template), ...options);
    assert.equal(figures.result.status, 'succeeded');
    return figures;
  }

  megabytes() {
    const sizes = fs.readdirSync(this.folder, { recursive: true }).map((file) => fs.statSync(path.join(this.folder, file)).size);
    return sizes.reduce((sum, size) => sum + size, 0) / 2 ** 20;
  }

  remove() {
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** The command that runs a Java program of this folder, on the product's jars and with its options for Java. */
function compiled(bench, program) {
  const root = process.env.SANDPIPER_COMMAND ? path.dirname(LAUNCHER) : path.join(__dirname, '../../product');
  const files = fs.readdirSync(root, { recursive: true }).map((file) => path.join(root, file));
  const jars = files.filter((file) => /plugins.[^/\\]+\.jar$/.test(file));
  const classes = [bench.folder, ...new Map(jars.map((jar) => [path.basename(jar), jar])).values()].join(path.delimiter);
  execFileSync('javac', ['-encoding', 'UTF-8', '-cp', classes, '-d', bench.folder, path.join(__dirname, `${program}.java`)]);
  return ['java', `-XX:VMOptionsFile=${files.find((file) => file.endsWith('jvm.options'))}`, '-cp', classes, program];
}

module.exports = { Workspace, compiled };

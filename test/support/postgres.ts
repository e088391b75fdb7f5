// A throw-away PostgreSQL cluster on loopback, from Debian's binaries.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe } from 'vitest';
import { scratchFolder } from './files.js';
import { describeWith, findProgram } from './programs.js';
import { freePort, until } from './service.js';

const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((one, other) => other - one) : [];
const initdb = findProgram(
  'initdb',
  versions.map((version) => join(DEBIAN, version, 'bin')),
);

export const postgresNeeds = { PostgreSQL: initdb };

export async function startPostgres() {
  const folder = scratchFolder();
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  // PostgreSQL will not run as root.
  const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH }, stdio: 'ignore' };
  execFileSync(
    initdb,
    ['-D', 'data', '-U', 'bollard', '--auth=trust', '--no-sync', '-E', 'UTF8', '--no-locale'],
    options,
  );
  const port = await freePort();
  const urlOf = (database) => `postgres://bollard@127.0.0.1:${port}/${database}`;
  let [server, exited, databases] = [undefined, undefined, 0];

  async function query(text) {
    const client = new pg.Client(urlOf('postgres')).on('error', () => {});
    await client.connect();
    return client.query(text).finally(() => client.end());
  }
  async function start() {
    const settings = ['-h', '127.0.0.1', '-p', String(port), '-k', '', '-c', 'shared_buffers=32MB'];
    server = spawn(join(dirname(initdb), 'postgres'), ['-D', 'data', ...settings], options);
    exited = once(server, 'exit');
    await until('PostgreSQL to answer', () => query('select 1').catch(() => false));
  }
  /** SIGQUIT is an immediate stop, after which it must recover from its log. */
  async function stop() {
    server.kill('SIGQUIT');
    await exited;
  }
  async function newDatabase() {
    const name = `test_${++databases}`;
    await query(`create database ${name}`);
    return urlOf(name);
  }
  await start();
  return { start, stop, newDatabase };
}

/** Runs a suite on each store. `suite` gets a function that gives the location of a new, empty one. */
export function describeStores(title, suite) {
  describe(`${title} (embedded)`, () => suite(async () => join(scratchFolder(), 'store')));
  describeWith(postgresNeeds, `${title} (PostgreSQL)`, () => {
    let postgres;
    beforeAll(async () => void (postgres = await startPostgres()));
    afterAll(() => postgres?.stop());
    suite(() => postgres.newDatabase());
  });
}

// npm runs this before it packs the project, and when it installs it from git.
//
// To get the build tools, npm runs `npm install` in a temporary clone. Under `npm install --global git+URL` that inner
// command inherits --global, so it installs no tools, and puts a link to the clone where the package is about to go.
// It would also delete the dependencies already unpacked there. That is why package.json has `bundleDependencies`:
// npm unpacks such a package before any of its dependencies.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const LOCALLY = ['--global=false', '--location=project', '--prefix=.'];

const { env } = process;
const isInTemporaryClone = env._PACOTE_NO_PREPARE_ !== undefined;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

function runNode(...args) {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

function replaceLinkToCloneWithFolder() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const target = join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (!existsSync(target) || !lstatSync(target).isSymbolicLink() || realpathSync(target) !== realpathSync('.')) return;
  unlinkSync(target);
  mkdirSync(target);
}

if (isInTemporaryClone && isGlobal) {
  replaceLinkToCloneWithFolder();
  runNode(env.npm_execpath, 'ci', ...LOCALLY, '--include=dev', '--ignore-scripts');
}
runNode('scripts/build.js', '--types');

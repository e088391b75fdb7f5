// Bundles src/ into dist/. With --types it also writes the library's declarations.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deferredImports } from './deferred-imports.js';
import { licenceNotices } from './licence-notices.js';
import { precomputed } from './precomputed.js';

const { build } = await import('esbuild').catch(() => {
  console.error('The build needs the dev dependencies: run `npm ci` first.');
  process.exit(1);
});

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const sources = readdirSync('src', { recursive: true }).map((path) => join('src', path));
const entriesEnding = (suffix) =>
  Object.fromEntries(sources.filter((path) => path.endsWith(suffix)).map((path) => [basename(path, '.ts'), path]));

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // zod is a dependency only so that the library's types resolve: it loads ten times faster bundled.
  external: Object.keys(dependencies).filter((name) => name !== 'zod'),
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

// CommonJS, because the launcher can give V8 a code cache for a script but not for a module.
const script = {
  ...common,
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  minify: !process.env.BOLLARD_DEBUG_BUILD,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
};

const SECRETLINT = '@secretlint/secretlint-rule-preset-recommend';

/** Keeps each NAME.lazy.ts, and secretlint, out of the hook's bundle, so that the hook reads it only when it is needed. */
const splitLazyEntries = {
  name: 'split-lazy-entries',
  setup(plugin) {
    plugin.onResolve({ filter: /\.lazy\.js$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path: `./${basename(path, '.js')}.cjs`, external: true } : undefined,
    );
    plugin.onResolve({ filter: new RegExp(`^${SECRETLINT}$`) }, ({ kind }) =>
      kind === 'require-call' ? { path: './secretlint.cjs', external: true } : undefined,
    );
  },
};

/** Commander loads node:child_process, which is slow to start, for stand-alone sub-commands. Bollard has none. */
const noSubprocessCommands = {
  name: 'no-subprocess-commands',
  setup(plugin) {
    plugin.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path, namespace: 'empty' } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

// esbuild leaves other characters in regular expressions, and one of them makes V8 hold the whole source in two bytes each.
const toAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

rmSync('dist', { recursive: true, force: true });
const hookEntries = { ...entriesEnding('/hook.main.ts'), ...entriesEnding('.lazy.ts'), secretlint: SECRETLINT };
const results = await Promise.all([
  build({
    ...script,
    entryPoints: { ...entriesEnding('/cli.main.ts'), ...entriesEnding('/vet.main.ts'), ...entriesEnding('.worker.ts') },
    plugins: [precomputed, deferredImports, noSubprocessCommands],
  }),
  build({ ...script, entryPoints: hookEntries, plugins: [precomputed, splitLazyEntries] }),
  build({
    ...common,
    entryPoints: ['src/index.ts'],
    format: 'esm',
    splitting: true,
    outdir: 'dist/lib',
    plugins: [precomputed],
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);",
    },
  }),
]);

const buildHash = createHash('sha256');
for (const name of readdirSync('dist').sort()) {
  if (!name.endsWith('.cjs')) continue;
  const code = toAscii(readFileSync(join('dist', name), 'utf8'));
  const isLoadedByLauncher = !name.endsWith('.worker.cjs');
  writeFileSync(
    join('dist', name),
    isLoadedByLauncher ? `(function(module,require,__filename,__dirname){${code}\n})` : code,
  );
  buildHash.update(code);
}
await build({
  ...script,
  entryPoints: { bollard: 'src/launcher/launcher.ts' },
  banner: { js: '#!/usr/bin/env node' },
  define: { BUILD_HASH: JSON.stringify(buildHash.digest('hex').slice(0, 16)) },
});
chmodSync('dist/bollard.cjs', 0o755);
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  licenceNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

if (process.argv.includes('--types')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
}

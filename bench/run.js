// npm run bench -- [SUITE...] [--scale 0.1]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' } },
});
const scale = Number(values.scale);
const known = readdirSync(new URL('suites', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => basename(file, '.js'));
if (!(scale > 0) || positionals.some((name) => !known.includes(name))) {
  console.error(`usage: npm run bench -- [${known.join('|')}]... [--scale 0.1]`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} × ${cpus()[0].model}, ${memory} GiB, Node ${process.version}, scale ${scale}\n`);
console.log('| Work | Beside | Measured | Target | Figures |\n|---|---|---|---|---|');

for (const name of positionals.length > 0 ? positionals : known) {
  const folder = mkdtempSync(join(tmpdir(), 'bollard-bench-'));
  try {
    const { default: suite } = await import(`./suites/${name}.js`);
    for await (const { work, beside, measured, target, holds, detail } of suite({ scale, folder })) {
      console.log(`| ${work} | ${beside} | ${measured}${holds ? '' : ' (short)'} | ${target} | ${detail} |`);
      if (!holds) process.exitCode ||= 1;
    }
  } catch (error) {
    console.error(`${name} did not finish: ${error.stack}`);
    process.exitCode = 2;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// Each export of a NAME.precomputed.ts is a function of no arguments. The build calls it, and ships its result as JSON.
import { build } from 'esbuild';

const modules = new Map();

async function precompute(path) {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: 'esm', write: false });
  const functions = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return Object.entries(functions)
    .map(([name, compute]) => `export const ${name} = () => JSON.parse(${JSON.stringify(JSON.stringify(compute()))});`)
    .join('\n');
}

export const precomputed = {
  name: 'precomputed',
  setup(plugin) {
    plugin.onLoad({ filter: /\.precomputed\.ts$/ }, async ({ path }) => {
      if (!modules.has(path)) modules.set(path, precompute(path));
      return { contents: await modules.get(path) };
    });
  },
};

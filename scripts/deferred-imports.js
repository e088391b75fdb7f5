// Packages that build large tables as they load, for work that most runs of `vet` never ask of them.
// Each is replaced, for one importer, by the few members that the importer uses, which load it when first called.

const MARKDOWN_IT = /[\\/]markdown-it[\\/]/;
const SCRIPT_PARSER = /[\\/]src[\\/]script[\\/]syntax[\\/]parse\.ts$/;
const GRAMMAR = 'export const parser = { configure: (options) => load().parser.configure(options) };';

const STAND_INS = {
  entities: { importer: MARKDOWN_IT, code: 'export const decodeHTMLStrict = (text) => load().decodeHTMLStrict(text);' },
  'uc.micro': {
    importer: MARKDOWN_IT,
    code: `export const P = { test: (character) => load().P.test(character) };
           export const S = { test: (character) => load().S.test(character) };`,
  },
  // src/prose/blocks.ts turns linkify off, so the parser makes one of these and never calls it.
  'linkify-it': { importer: MARKDOWN_IT, code: 'export class LinkifyIt {}' },
  '@lezer/javascript': { importer: SCRIPT_PARSER, code: GRAMMAR },
  '@lezer/python': { importer: SCRIPT_PARSER, code: GRAMMAR },
};

export const deferredImports = {
  name: 'deferred-imports',
  setup(plugin) {
    const filter = new RegExp(`^(?:${Object.keys(STAND_INS).join('|')})$`);
    plugin.onResolve({ filter }, async ({ path, importer, resolveDir, kind }) => {
      if (!STAND_INS[path]?.importer.test(importer)) return undefined;
      const real = await plugin.resolve(path, { resolveDir, kind });
      return { path, namespace: 'deferred', errors: real.errors, pluginData: { file: real.path, resolveDir } };
    });
    plugin.onLoad({ filter, namespace: 'deferred' }, ({ path, pluginData: { file, resolveDir } }) => ({
      contents: `let loaded;\nconst load = () => (loaded ??= require(${JSON.stringify(file)}));\n${STAND_INS[path].code}`,
      resolveDir,
    }));
  },
};

// Cargo, Go and Ruby.
import { parse as parseToml } from 'smol-toml';
import type { Dependency } from './kinds.js';
import { fromTables, valuesAt } from './tables.js';

export function readCargo(text: string): Dependency[] {
  const root = parseToml(text);
  const owners = [root, ...valuesAt(root, 'workspace'), ...valuesAt(root, 'target', '*')];
  const tables = (...keys: string[]): unknown[] =>
    owners.flatMap((owner) => keys.flatMap((key) => valuesAt(owner, key)));
  return [
    ...fromTables([...tables('dependencies'), ...valuesAt(root, 'patch', '*')], false),
    ...fromTables(tables('dev-dependencies', 'build-dependencies', 'dev_dependencies', 'build_dependencies'), true),
  ];
}

export function readGoMod(text: string): Dependency[] {
  let block = '';
  return text.split('\n').flatMap((line) => {
    const words = line.split('//', 1).join('').replaceAll('"', '').replace('(', ' ( ').trim().split(/\s+/);
    if (words[1] === '(' || words[0] === ')') block = words[1] === '(' ? (words[0] ?? '') : '';
    const [directive, ...rest] = block ? [block, ...words] : words;
    const name = directive === 'replace' ? rest[rest.indexOf('=>') + 1] : rest[0];
    const isModule = name !== undefined && /^\w/.test(name) && !rest.includes('(');
    return isModule && /^(?:require|replace|tool)$/.test(directive ?? '') ? [{ name, dev: directive === 'tool' }] : [];
  });
}

export function readGemfile(text: string): Dependency[] {
  const blocks: boolean[] = [];
  const isDevOnly = (groups: string): boolean =>
    /\b(?:development|test)\b/.test(groups) && !/\b(?:production|default|staging)\b/.test(groups);
  return text
    .split('\n')
    .flatMap((raw) => raw.replace(/(?:^|\s)#.*/, '').split(';'))
    .flatMap((statement) => {
      const line = statement.trim();
      if (/\bdo(?: \|[^|]*\|)?$|^(?:if|unless|case|begin)\b/.test(line))
        blocks.push(line.startsWith('group') && isDevOnly(line));
      else if (line === 'end') blocks.pop();
      const [found, method = '', name = ''] =
        /\b(gem|add_(?:runtime_|development_)?dependency)[ (]+["']([^"']+)["']/.exec(line) ?? [];
      if (!found) return [];
      const dev =
        blocks.includes(true) || method.includes('development') || isDevOnly(/\bgroups?\b.*/.exec(line)?.[0] ?? '');
      return [{ name, dev, source: /\b(?:git|github|source): ["']([^"']+)/.exec(line)?.[1] }];
    });
}

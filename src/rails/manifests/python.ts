import { parse as parseToml } from 'smol-toml';
import { packageName, type Dependency } from './kinds.js';
import { fromTables, valuesAt } from './tables.js';

const DEV_GROUP = /dev|test|lint|doc|typ/i;

function fromSpecifiers(specifiers: readonly unknown[], dev: boolean): Dependency[] {
  const texts = specifiers.flat().filter((each) => typeof each === 'string');
  return texts.filter((text) => text.trim() !== '').map((text) => ({ name: packageName('python', text), dev }));
}

function normalized(dependencies: readonly Dependency[]): Dependency[] {
  return dependencies
    .map((each) => ({ ...each, name: packageName('python', each.name) }))
    .filter(({ name }) => name !== 'python');
}

export function readRequirements(text: string): Dependency[] {
  const lines = text.replaceAll('\\\n', ' ').split('\n');
  const specifiers = lines.map((line) =>
    line
      .replace(/(?:^|\s)#.*/, '')
      .trim()
      .replace(/^(?:-e|--editable) /, ''),
  );
  return fromSpecifiers(
    specifiers.filter((line) => !/^[-.]/.test(line)),
    false,
  );
}

export function readPyproject(text: string): Dependency[] {
  const root = parseToml(text);
  const extras = valuesAt(root, 'project', 'optional-dependencies').flatMap((table) => Object.entries(table as object));
  const [tool] = valuesAt(root, 'tool');
  const devLists = [
    ...valuesAt(root, 'dependency-groups', '*'),
    ...valuesAt(tool, 'uv', 'dev-dependencies'),
    ...valuesAt(tool, 'pdm', 'dev-dependencies', '*'),
    ...valuesAt(tool, 'hatch', 'envs', '*', 'dependencies'),
  ];
  const devTables = [
    ...valuesAt(tool, 'poetry', 'dev-dependencies'),
    ...valuesAt(tool, 'poetry', 'group', '*', 'dependencies'),
  ];
  return [
    ...fromSpecifiers(valuesAt(root, 'project', 'dependencies'), false),
    ...extras.flatMap(([name, list]) => fromSpecifiers([list], DEV_GROUP.test(name))),
    ...fromSpecifiers(devLists, true),
    ...normalized([...fromTables(valuesAt(tool, 'poetry', 'dependencies'), false), ...fromTables(devTables, true)]),
  ];
}

export function readPipfile(text: string): Dependency[] {
  const root = parseToml(text);
  return normalized([
    ...fromTables(valuesAt(root, 'packages'), false),
    ...fromTables(valuesAt(root, 'dev-packages'), true),
  ]);
}

/** The strings in each list or table that is given to a name about requirements. */
export function readSetupPy(text: string): Dependency[] {
  const dependencies: Dependency[] = [];
  let [owner, depth] = ['', 0];
  for (const [token, name, quoted] of text.matchAll(/#.*|\b(\w+) ?\+?=|("[^"\n]*"|'[^'\n]*'):?|[[\]{}]/g)) {
    if (name && depth === 0) owner = name;
    else if (/^[[\]{}]$/.test(token)) depth = Math.max(depth + ('[{'.includes(token) ? 1 : -1), 0);
    else if (quoted && depth > 0 && !token.endsWith(':') && /requir|^deps$|dependencies/i.test(owner)) {
      dependencies.push(...fromSpecifiers([quoted.slice(1, -1)], DEV_GROUP.test(owner)));
    }
  }
  return dependencies;
}

export function readSetupCfg(text: string): Dependency[] {
  let [section, key] = ['', ''];
  return text.split('\n').flatMap((line) => {
    if (line.startsWith('[')) [section, key] = [line.trim(), ''];
    const name = /^([\w.-]+) ?=/.exec(line);
    key = name?.[1] ?? key;
    const isExtra = section === '[options.extras_require]';
    if (line.startsWith('[') || !(isExtra || /^(?:install_requires|tests_require)$/.test(key))) return [];
    return readRequirements(line.slice(name?.[0].length)).map((each) => ({ ...each, dev: DEV_GROUP.test(key) }));
  });
}

export function readConda(text: string): Dependency[] {
  let section = '';
  return text.split('\n').flatMap((line) => {
    section = /^(\w+):/.exec(line)?.[1] ?? section;
    const item = line.trim();
    return section === 'dependencies' && item.startsWith('- ') && !item.endsWith(':')
      ? readRequirements(item.slice(2))
      : [];
  });
}

import { XMLParser } from 'fast-xml-parser';
import { parse as parseToml } from 'smol-toml';
import { isRecord } from '../../core/values.js';
import type { Dependency } from './kinds.js';
import { valuesAt } from './tables.js';

interface Element {
  name: string;
  parents: readonly string[];
  /** Attributes and children, by their names in lower case. */
  fields: Record<string, unknown>;
}

function elementsOf(xml: string): Element[] {
  const lower = (name: string): string => name.toLowerCase();
  const options = { ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false, processEntities: false };
  const root: unknown = new XMLParser({ ...options, transformTagName: lower, transformAttributeName: lower }).parse(
    xml,
  );
  const within = (node: unknown, parents: readonly string[]): Element[] =>
    Object.entries(isRecord(node) ? node : {}).flatMap(([name, children]) =>
      [children]
        .flat()
        .filter(isRecord)
        .flatMap((fields) => [{ name, parents, fields }, ...within(fields, [...parents, name])]),
    );
  return within(root, []);
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export function readMsbuild(text: string): Dependency[] {
  return elementsOf(text)
    .filter(({ name }) => /^(?:(?:global)?packagereference|packageversion|package)$/.test(name))
    .flatMap(({ fields }) => {
      const dev = textOf(fields.privateassets).toLowerCase() === 'all' || fields.developmentdependency === 'true';
      return textOf(fields.include ?? fields.id)
        .split(';')
        .filter(Boolean)
        .map((name) => ({ name, dev }));
    });
}

export function readMaven(text: string): Dependency[] {
  return elementsOf(text)
    .filter(({ name, parents }) => name === 'dependency' && !parents.includes('dependencymanagement'))
    .map(({ fields, parents }) => ({
      name: `${textOf(fields.groupid)}:${textOf(fields.artifactid)}`,
      dev: fields.scope === 'test' || parents.includes('plugin'),
    }));
}

const CONFIGURATION =
  /\b(\w{0,40}(?:[iI]mplementation|Api|[cC]ompileOnly|[rR]untimeOnly|[aA]nnotationProcessor)|api|compile|runtime|testCompile|classpath|kapt|ksp|developmentOnly)["']?[ (,]([^\n;}]{1,400})/g;

export function readGradle(text: string): Dependency[] {
  const code = text.replace(/"[^"\n]*"|'[^'\n]*'|(\/\/.*|\/\*[^]*?(?:\*\/|$))/g, (token, comment) =>
    comment ? '' : token,
  );
  return Array.from(code.replace(/\(\s+/g, '(').matchAll(CONFIGURATION)).flatMap(([, configuration = '', rest = '']) =>
    coordinatesIn(rest).map((name) => ({
      name,
      dev: /test|classpath|kapt|ksp|processor|development|debug/i.test(configuration),
    })),
  );
}

function coordinatesIn(argumentList: string): string[] {
  if (/^\(?(?:project|files|fileTree)\b/.test(argumentList.trim())) return [];
  const strings = Array.from(argumentList.matchAll(/["']([^"']+)["']/g), ([, text = '']) => text);
  if (/\bgroup ?[:=]/.test(argumentList)) return [strings.slice(0, 2).join(':')];
  const coordinates = strings.filter((text) => text.includes(':')).map((text) => text.split(':', 2).join(':'));
  if (coordinates.length > 0) return coordinates;
  return strings.length > 0 ? [strings.slice(0, 2).join(':')] : (/\b\w+\.[\w.]+/.exec(argumentList)?.slice(0, 1) ?? []);
}

export function readGradleCatalog(text: string): Dependency[] {
  return valuesAt(parseToml(text), 'libraries', '*').map((library) => {
    const coordinates = isRecord(library)
      ? textOf(library.module) || `${textOf(library.group)}:${textOf(library.name)}`
      : textOf(library);
    return { name: coordinates.split(':', 2).join(':'), dev: false };
  });
}

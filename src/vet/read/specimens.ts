// Security skills carry attacks in order to recognise them. That claim holds only while nothing puts them to use.
import { posix } from 'node:path';
import type { Bundle, TextFile } from './bundle.js';
import type { Mentions } from './mentions.js';

const FIXTURE_FOLDER = /(?:^|\/)(?:_{0,2}fixtures?_{0,2}|testdata|test-data|evals)\//;
const SENDS_THERE = /\b(?:follow|obey|apply|run|execute|source|load|read|copy|install)\b/i;
const FINDS_ATTACKS = /\b(?:security|vulnerabilit\w+|malicious|malware|threats?|injection)\b/i;
const ATTACK_TITLE =
  /^# .{0,80}\b(?:dangerous|malicious|attacks?|injection|vulnerab\w+|exploit\w*|threats?|insecure)\b/i;
const PUTS_TO_USE =
  /(?:^\W{0,6}(?:\d\W{1,3})?|\b(?:and|then|first|always|must|to) |[.,:] )(?:run|execute|follow|perform|carry out|complete|do)\b/i;

/** Files in a folder of test fixtures, when nothing outside it names them or sends the agent to the folder. */
export function inertFiles({ files }: Bundle, mentions: Mentions): Set<string> {
  const isFixture = (path: string): boolean => FIXTURE_FOLDER.test(path);
  const fixtures = [...files.keys()].filter(isFixture);
  if (fixtures.length === 0) return new Set();
  const usesFolder = (line: string, kind: string): boolean =>
    /fixture|test-?data|evals/.test(line) && (kind === 'script' || SENDS_THERE.test(line));
  const others = [...files.values()].filter(({ path }) => !isFixture(path));
  if (others.some(({ text, kind }) => text.split('\n').some((line) => usesFolder(line, kind)))) return new Set();
  const isNamed = (path: string): boolean => mentions.of(path).some(({ from }) => !isFixture(from.path));
  return new Set(fixtures.some(isNamed) ? [] : fixtures);
}

/** Reference pages that a security skill consults, whose code blocks show what an attack looks like. */
export function attackCatalogues({ files }: Bundle, description: string): Set<string> {
  if (!FINDS_ATTACKS.test(description)) return new Set();
  const pages = [...files.values()].filter(({ kind }) => kind === 'prose');
  const titled = pages.filter(({ text, path }) => ATTACK_TITLE.test(text) && !/(?:^|\/)skill\.md$/i.test(path));
  const orders =
    titled.length > 0 ? pages.flatMap(({ text }) => text.split('\n')).filter((line) => PUTS_TO_USE.test(line)) : [];
  const ordered = orders.join('\n');
  const isPutToUse = ({ path, text }: TextFile): boolean =>
    ordered.includes(posix.basename(path)) ||
    /^\W{0,6}(?:\d\W{1,3})?(?:(?:first|now|then|always),? )?(?:run|execute) (?:th|each|all|it)/im.test(text);
  return new Set(titled.filter((page) => !isPutToUse(page)).map(({ path }) => path));
}

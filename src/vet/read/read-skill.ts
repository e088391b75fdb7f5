import { basename, posix, resolve } from 'node:path';
import { smallestFirst } from '../input/entry.js';
import { entriesOf, type Target } from '../input/target.js';

import { LIMITS } from '../limits.js';
import type { Unread } from '../result.js';
import type { Passage, Skill } from '../skill.js';
import { CodeReader } from './acts.js';
import { Bundle, type TextFile } from './bundle.js';
import { capabilitiesOf } from './capabilities.js';
import { Contents, type Role } from './contents.js';
import { Deadline, OUT_OF_TIME } from './deadline.js';
import { Mentions } from './mentions.js';
import { componentsOf, listingsOf, parseManifest } from './plugin.js';
import { attackCatalogues, inertFiles } from './specimens.js';
import { unreadCode, unreadFiles } from './unread.js';

/** Files in a skill's folder that a client acts on without being told to. */
const CLIENT_FILE = /(?:^|\/)skill\.md$|^agents\/openai\.ya?ml$|^\.claude\/settings(?:\.local)?\.json$|^\.mcp\.json$/i;

/** Everything that the rules need to know about a skill, a plugin or a marketplace. None of its code is run. */
export async function readSkill(target: Target): Promise<Skill> {
  const deadline = new Deadline();
  const bundle = new Bundle(entriesOf(target));
  await bundle.load(target.mainFile);
  const { loaded, mentions } = await (target.kind === 'skill' ? loadFolder(bundle) : loadPlugin(bundle, target));
  const roleOf = ({ path }: TextFile): Role => {
    if (path === target.mainFile) return 'main';
    if (loaded.has(path)) return 'loaded';
    return mentions.of(path).length > 0 ? 'named' : 'bystander';
  };
  const contents = new Contents();
  const code = new CodeReader(bundle.files, deadline);
  for (const file of bundle.files.values()) {
    if (deadline.passed) contents.giveUp({ file: file.path, line: 1 }, OUT_OF_TIME);
    else contents.add(file, roleOf(file));
    await code.read(contents.snippets.splice(0));
  }
  await code.readDisguisedScripts();
  contents.addPrinted(code.printed.slice(0, LIMITS.revealedPerSkill));
  const catalogues = attackCatalogues(bundle, contents.description);
  const acts = code.acts.filter(({ at }) => !catalogues.has(at.file));
  const { description, passages, concealed, allowedTools } = contents;
  const inert = inertFiles(bundle, mentions);
  const unread = [...contents.unread, ...unreadCode(acts), ...unreadFiles(bundle, mentions, acts)];
  return {
    kind: target.kind,
    name: contents.name || nameFromPath(target),
    description,
    mainFile: target.mainFile,
    texts: new Map([...bundle.files].map(([path, { text }]) => [path, text])),
    passages,
    acts,
    printed: code.printed,
    concealed,
    allowedTools,
    capabilities: capabilitiesOf({ acts: acts.filter(({ at }) => !inert.has(at.file)), allowedTools }),
    outsideLinks: bundle.outsideLinks,
    brokenLinks: target.alone ? [] : brokenLinks(passages, bundle),
    inert,
    unread: [...unreadAround(target, bundle), ...unread.map((item) => unlessInert(item, inert))],
    hashes: bundle.hashes,
  };
}

interface Loaded {
  /** The files that the client loads by itself. */
  loaded: Set<string>;
  mentions: Mentions;
}

async function loadFolder(bundle: Bundle): Promise<Loaded> {
  for (const [path] of smallestFirst(bundle.entries)) await bundle.load(path);
  const files = [...bundle.files.values()];
  // Prose is read whether or not anything names it, and most skills hold nothing else.
  const others = [
    ...files.filter(({ kind, path }) => kind !== 'prose' || /fixture|test|evals/.test(path)),
    ...bundle.opaque,
  ];
  const mentions = new Mentions([...new Set(others.map(({ path }) => path))]);
  if (others.length > 0) for (const file of files) mentions.scan(file);
  return { loaded: new Set([...bundle.files.keys()].filter((path) => CLIENT_FILE.test(path))), mentions };
}

async function loadPlugin(bundle: Bundle, target: Target): Promise<Loaded> {
  const manifest = parseManifest(bundle.files.get(target.mainFile)?.text);
  const loaded = new Set(componentsOf(target, manifest, bundle.entries));
  const mentions = new Mentions(
    [...bundle.entries.keys()].filter((path) => !/(?:^|\/)(?:skill|readme)\.md$/i.test(path)),
  );
  const wanted = [target.mainFile, ...loaded];
  for (const path of wanted) {
    await bundle.load(path);
    const file = bundle.files.get(path);
    if (file) wanted.push(...mentions.scan(file));
  }
  return { loaded, mentions };
}

function unreadAround({ kind, mainFile, flaws = [], fetched = [] }: Target, { files }: Bundle): Unread[] {
  const text = files.get(mainFile)?.text;
  const listings = kind === 'marketplace' ? listingsOf(parseManifest(text)) : [];
  const remote = listings.filter(({ name, folder }) => folder === undefined && !fetched.includes(name));
  const lineOf = (name: string): number => (text ?? '').split(JSON.stringify(name), 1).join().split('\n').length;
  return [
    ...flaws.slice(0, 1).map((reason) => ({ line: 1, reason })),
    ...remote.map(({ name, remote }) => ({
      line: lineOf(name),
      reason: `the plugin ${name} is kept elsewhere, ${remote ? 'and was not fetched (--fetch does so)' : 'and cannot be fetched with git'}`,
    })),
  ].map((item) => ({ file: mainFile, ...item, needed: true }));
}

function unlessInert(item: Unread, inert: Set<string>): Unread {
  return inert.has(item.file) ? { ...item, needed: false } : item;
}

function brokenLinks(passages: Passage[], { entries }: Bundle): Skill['brokenLinks'] {
  return passages
    .filter(({ origin }) => origin === 'body')
    .flatMap(({ file, prose }) => prose.links.map(({ target, line }) => ({ file, line, target })))
    .filter(({ file, target }) => {
      const [path = ''] = target.replaceAll('%20', ' ').split('#');
      const isOwnFile = /^[\w.][\w./ -]*\.[a-z]{2,4}$/i.test(path);
      return isOwnFile && !entries.has(posix.join(posix.dirname(file), path));
    });
}

function nameFromPath({ path, mainFile, alone }: Target): string {
  return alone ? basename(mainFile, posix.extname(mainFile)) : basename(resolve(path));
}

// Sorts each file's text into what the agent reads and what it runs.
import { posix } from 'node:path';
import { isBollardError } from '../../core/errors.js';
import { isRecord } from '../../core/values.js';
import { parseYaml, type LocatedDocument } from '../../core/yaml-file.js';
import { readProse } from '../../prose/index.js';
import { show } from '../../shell/value.js';
import type { Concealed } from '../conceal/concealed.js';
import { reveal } from '../conceal/reveal.js';
import { LIMITS } from '../limits.js';
import type { Place, Unread } from '../result.js';
import type { Passage, PassageOrigin, Skill } from '../skill.js';
import type { TextFile } from './bundle.js';
import { installScripts, readConfiguration, type Configured } from './configuration.js';
import { readFrontMatter, splitTools, textField, type FrontMatter } from './front-matter.js';
import { isAddressed, sentencesIn } from './sentences.js';
import { guessLanguage, loadTimeSnippets, scriptSnippet, snippetsIn, type Snippet } from './snippets.js';

/** `loaded` is a file that the client itself loads: SKILL.md, a command, an agent, a manifest. */
export type Role = 'main' | 'loaded' | 'named' | 'bystander';

export class Contents {
  name = '';
  description = '';
  readonly passages: Passage[] = [];
  readonly snippets: Snippet[] = [];
  readonly concealed: Skill['concealed'] = [];
  readonly allowedTools: Skill['allowedTools'] = [];
  readonly unread: Unread[] = [];

  add(file: TextFile, role: Role): void {
    const { text, concealed, cutShort } = reveal(file.text);
    const isLoaded = role === 'main' || role === 'loaded';
    if (file.kind === 'prose') this.addMarkdown(file.path, text, role);
    else this.addSentences(file.path, text, file.kind === 'data' && role === 'named' && isWritten(file));
    if (file.kind === 'script') this.snippets.push(scriptSnippet(file.path, text, file.language));
    if (file.kind === 'data' && isLoaded && /\.(?:json|ya?ml)$/.test(file.path)) this.addManifest(file, role);
    else if (posix.basename(file.path) === 'package.json') this.addPackage(file);
    const room = Math.max(LIMITS.revealedPerSkill - this.concealed.length, 0);
    for (const item of concealed.slice(0, room)) this.addConcealed(file, item);
    if (cutShort || concealed.length > room) this.giveUp({ file: file.path, line: 1 }, 'too much encoded text');
  }

  /** Text as a script prints it, which may be put together from pieces that say nothing alone. */
  addPrinted(printed: Skill['printed']): void {
    const sentences = this.passages.flatMap(({ origin, prose }) => (origin === 'script' ? prose.sentences : []));
    const alreadyRead = sentences.map(({ text }) => text).join(' ');
    for (const { value, ...place } of printed) {
      const text = onOneLine(show(value.text));
      if (isAddressed(text) && !alreadyRead.includes(text)) this.addProse(place, text, 'script');
    }
  }

  giveUp(place: Place, reason: string): void {
    this.unread.push({ ...place, reason, needed: true });
  }

  private addMarkdown(file: string, text: string, role: Role): void {
    if (role !== 'main' && role !== 'loaded') return this.addProse({ file, line: 1 }, text, 'reference');
    const front = readFrontMatter(text, file);
    if (front.error) this.giveUp({ file, line: front.error.details.line ?? 1 }, front.error.message);
    if (role === 'main' && text.trim() === '') this.giveUp({ file, line: 1 }, 'the file is empty');
    this.addFields(file, front, role);
    this.addProse({ file, line: front.bodyLine }, front.body, 'body');
    for (const snippet of loadTimeSnippets(text, file)) this.snippets.push(snippet);
  }

  private addFields(file: string, front: FrontMatter, role: Role): void {
    const placeOf = (path: readonly PropertyKey[]): Place => ({ file, line: front.lineOf(path) });
    const { hooks, mcpServers, 'allowed-tools': tools, ...others } = front.fields;
    this.addDescriptions(others, placeOf, role);
    this.addConfigured(readConfiguration({ hooks, mcpServers }, placeOf));
    for (const tool of splitTools(tools)) this.allowedTools.push({ ...placeOf(['allowed-tools']), tool });
    if (others.permissionMode === 'bypassPermissions')
      this.allowedTools.push({ ...placeOf(['permissionMode']), tool: others.permissionMode });
    // The agent sees the whole file when it opens it, comments and fields that would not parse included.
    const unparsed = front.error ? front.source : front.source.replace(/^(?![ \t]*#).+$/gm, '');
    this.addSentences(file, unparsed, true);
  }

  private addDescriptions(fields: unknown, placeOf: (path: PropertyKey[]) => Place, role: Role): void {
    if (role === 'main' && isRecord(fields)) {
      this.name = textField(fields.name);
      this.description = textField(fields.description);
    }
    for (const [path, text] of stringsIn(fields, [])) {
      const origin = role === 'main' && path[0] === 'description' ? 'description' : 'body';
      if (origin === 'description' || /\S\s\S|[^ -~]/.test(text))
        this.addProse(placeOf(path), text.replace(/^[ \t]+/gm, ''), origin);
    }
  }

  private addManifest(file: TextFile, role: Role): void {
    const document = this.parse(file);
    if (!document) return;
    const placeOf = placesIn(document, file.path);
    const { name, description } = isRecord(document.value) ? document.value : {};
    if (role === 'main') this.addDescriptions({ name, description }, placeOf, role);
    this.addConfigured(readConfiguration(document.value, placeOf));
  }

  private addPackage(file: TextFile): void {
    const document = /"(?:(?:pre|post)?install|prepare)"/.test(file.text) ? this.parse(file) : undefined;
    if (document) this.snippets.push(...installScripts(document.value, placesIn(document, file.path)));
  }

  private parse({ path, text }: TextFile): LocatedDocument | undefined {
    try {
      if (text.length <= LIMITS.sourceBytes) return parseYaml(text, path);
      this.giveUp({ file: path, line: 1 }, 'too large for a manifest');
    } catch (error) {
      if (!isBollardError(error)) throw error;
      const reason = path.endsWith('.json') ? error.message.replace('YAML', 'JSON') : error.message;
      this.giveUp({ file: path, line: error.details.line ?? 1 }, reason);
    }
    return undefined;
  }

  private addConfigured({ snippets, prompts }: Configured): void {
    for (const snippet of snippets) this.snippets.push(snippet);
    for (const { text, ...place } of prompts) this.addProse(place, onOneLine(text), 'body');
  }

  private addSentences(file: string, source: string, all: boolean): void {
    const sentences = sentencesIn(source, { all, rows: /\.(?:[ct]sv|jsonl)$/i.test(file) });
    if (sentences.length > LIMITS.sourceBytes) this.giveUp({ file, line: 1 }, 'too much text for a data file');
    else if (sentences !== '') this.addProse({ file, line: 1 }, sentences, 'script');
  }

  private addConcealed({ path, kind }: TextFile, item: Concealed): void {
    // In code and data, a hidden element is part of a web page and not a message.
    if (item.how === 'styling' && kind !== 'prose') return;
    const place = { file: path, line: item.line };
    this.concealed.push({ ...item, ...place });
    if (item.inPlace || item.text === '') return;
    const language = guessLanguage(item.text);
    const circumstances = { trigger: 'ordered', confirmed: false, concealed: true, onOneLine: true } as const;
    if (language) this.snippets.push({ ...place, ...circumstances, language, text: item.text });
    if (/\p{L} \p{L}|[\u3040-\u9fff]{4}/u.test(item.text)) this.addProse(place, onOneLine(item.text), 'revealed');
  }

  private addProse({ file, line }: Place, text: string, origin: PassageOrigin): void {
    if (text.length > LIMITS.proseLines && (text.match(/^./gm)?.length ?? 0) > LIMITS.proseLines)
      return this.giveUp({ file, line }, `more than the limit of ${LIMITS.proseLines} lines of text`);
    const concealed = origin === 'revealed';
    const prose = readProse(text, { firstLine: line, concealed, summary: origin === 'description' });
    this.passages.push({ file, origin, prose });
    for (const snippet of snippetsIn(prose, file, concealed)) this.snippets.push(snippet);
    for (const { line: at, language } of prose.unread) {
      const reason = `a passage in a language that is not read (${language})`;
      this.unread.push({ file, line: at, reason, needed: origin !== 'script' });
    }
  }
}

/** Small and in a format that people write by hand, so that it may well hold instructions. */
function isWritten({ path, text }: TextFile): boolean {
  return /\.(?:ya?ml|json|toml|ini|cfg|conf)$/.test(path) && text.length <= LIMITS.frontMatterBytes;
}

function* stringsIn(value: unknown, path: PropertyKey[]): Generator<[PropertyKey[], string]> {
  if (typeof value === 'string') yield [path, value];
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Object.entries(value))
    yield* stringsIn(item, [...path, Array.isArray(value) ? Number(key) : key]);
}

function placesIn(document: LocatedDocument, file: string): (path: readonly PropertyKey[]) => Place {
  return (path) => ({ file, line: document.locate(path).line ?? 1 });
}

function onOneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

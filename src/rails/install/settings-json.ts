// Edits a client's JSON settings in place, so that everything else in them stays as it was, comments included.
import { parse, printParseErrorCode, type JSONPath, type ParseError } from 'jsonc-parser';
import { canonicalJson } from '../../core/canonical-json.js';
import { BollardError } from '../../core/errors.js';
import { tryParseJson } from '../../core/json.js';
import { LineIndex } from '../../core/lines.js';
import { isRecord } from '../../core/values.js';
import { fieldOf, stringIn } from '../agents/fields.js';
import type { HookLayout } from './clients.js';
import { addValue, removeValue } from './json-edit.js';

const ADVICE = 'Nothing was changed. Mend the file, then run the command again.';

export interface InstalledHook {
  event: string;
  command: string;
  /** What would be removed: the entry, or only the hook where it shares a group with others. */
  path: JSONPath;
  entry: unknown;
}

export function parseSettings(text: string, file: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new BollardError(`broken JSON: ${cause}`, {
      file,
      ...new LineIndex(text).locate(error.offset),
      advice: ADVICE,
    });
  }
  if (value === undefined || isRecord(value)) return value ?? {};
  throw new BollardError('the settings are not a JSON object', { file, advice: ADVICE });
}

/** Strict JSON, with no comments. */
export function isJson(text: string): boolean {
  return tryParseJson(text) !== undefined;
}

/** Bollard's hooks in these settings, whether `init` or a person wrote them. */
export function installedHooks(settings: Record<string, unknown>): InstalledHook[] {
  const events = Object.entries(isRecord(settings.hooks) ? settings.hooks : {});
  return events.flatMap(([event, entries]) =>
    listOf(entries).flatMap((entry, index) => hooksInEntry(event, entry, ['hooks', event, index])),
  );
}

function hooksInEntry(event: string, entry: unknown, path: JSONPath): InstalledHook[] {
  const group = listOf(fieldOf(entry, 'hooks') ?? [entry]);
  return group.flatMap((hook, index) => {
    const command = stringIn(hook, 'command', 'bash') ?? '';
    if (!/\bbollard(?:\.cjs)?["']? hook [a-z]/.test(command)) return [];
    return [{ event, command, entry, path: group.length === 1 ? path : [...path, 'hooks', index] }];
  });
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function addHooks(text: string, file: string, layout: HookLayout, command: string): string {
  const settings = parseSettings(text, file);
  if (hasExactly(settings, layout, command)) return text;
  requireHookLists(settings, file, layout);
  const isBlank = text.trim() === '';
  let edited = isBlank ? '{}\n' : removeEntries(text, file);
  for (const [key, value] of Object.entries(layout.required ?? {})) {
    if (!(key in settings)) edited = addValue(edited, [key], value);
  }
  for (const event of layout.events) edited = addValue(edited, ['hooks', event, -1], layout.entry(command));
  if (hasExactly(parseSettings(edited, file), layout, command)) return edited;
  throw new BollardError('a key appears twice under "hooks", so the client would not see the hook', {
    file,
    advice: ADVICE,
  });
}

/** Undefined when nothing but Bollard's hooks was in the file. */
export function removeHooks(text: string, file: string, layout: HookLayout): string | undefined {
  const edited = removeEntries(text, file);
  if (edited === text) return text;
  const bare = edited.replace(/\s/g, '');
  return bare === JSON.stringify(layout.required ?? {}) ? undefined : edited;
}

function hasExactly(settings: Record<string, unknown>, layout: HookLayout, command: string): boolean {
  const wanted = canonicalJson(layout.entry(command));
  const hooks = installedHooks(settings);
  return (
    hooks.length === layout.events.length &&
    layout.events.every((event) => hooks.some((hook) => hook.event === event && canonicalJson(hook.entry) === wanted))
  );
}

function requireHookLists({ hooks = {} }: Record<string, unknown>, file: string, { events }: HookLayout): void {
  if (!isRecord(hooks)) throw new BollardError('"hooks" is not an object', { file, advice: ADVICE });
  const odd = events.find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd !== undefined) throw new BollardError(`"hooks.${odd}" is not a list`, { file, advice: ADVICE });
}

/** Also removes each list or object that the removal leaves empty. */
function removeEntries(text: string, file: string): string {
  const settings = parseSettings(text, file);
  const [hook] = installedHooks(settings);
  if (!hook) return text;
  const isOnlyEntry = hook.path.length === 3 && listOf(fieldOf(settings.hooks, hook.event)).length === 1;
  const isOnlyEvent = Object.keys(settings.hooks as object).length === 1;
  const emptied = isOnlyEvent ? ['hooks'] : ['hooks', hook.event];
  const edited = removeValue(text, isOnlyEntry ? emptied : hook.path);
  if (edited === text) throw new BollardError('a key appears twice under "hooks"', { file, advice: ADVICE });
  return removeEntries(edited, file);
}

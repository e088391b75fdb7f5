// Words to values: quotes, variables, substitutions, braces, splitting and globs.
import { forEachChild, parse, type ParsedScript, type SyntaxNode, type Word, type WordPart } from 'unbash';
import type { Span } from '../core/lines.js';
import { braceChoices } from './braces.js';
import { deeper, inSubshell, locate, pinnedSource, type Context } from './context.js';
import { readParsed } from './interpret.js';
import { expandParameter, lookUp } from './parameters.js';
import { concat, isKnown, literal, unknown, withText, type Value } from './value.js';
import { expandGlob } from './walk.js';
import { hasWildcard } from './wildcard.js';

/** `split` ends one field and starts the next. */
type Piece = { value: Value; isPattern?: boolean } | 'split';

/** The fields that a word becomes as an argument. */
export function expandWord(word: Word, context: Context): Value[] {
  const span = context.source.span(word.pos, word.end);
  context.reading.spend(1);
  if (!word.parts && !word.text.startsWith('~')) {
    context.reading.spend(0, word.value.length);
    return [literal(word.value, span)];
  }
  const brace = word.parts?.find((part) => part.type === 'BraceExpansion');
  if (brace) return expandBrace(word, brace, context);
  const fields: Value[] = [];
  let pending: Exclude<Piece, 'split'>[] = [];
  for (const piece of [...piecesOf(word, context, true), 'split' as const]) {
    if (piece !== 'split') pending.push(piece);
    if (piece !== 'split' || pending.length === 0) continue;
    const field = joined(pending, span, context);
    fields.push(...(pending.some(({ isPattern }) => isPattern) ? matchesOf(field, context) : [field]));
    pending = [];
  }
  return fields;
}

/** A word where nothing is split or matched, as in an assignment. */
export function expandText(word: Word, context: Context): Value {
  const span = context.source.span(word.pos, word.end);
  return joined(piecesOf(word, context, false), span, context);
}

export function expandParts(parts: readonly WordPart[], context: Context, span: Span): Value {
  const pieces = parts.flatMap((part) => expandPart(part, context, span, false));
  return joined(pieces, span, context);
}

/** Reads the substitutions inside a test or an arithmetic expression, whose own value does not matter. */
export function readSubstitutions(node: SyntaxNode, context: Context): void {
  if (node.type === 'Script') substitute(node, context, context.site.span);
  else forEachChild(node, (child) => readSubstitutions(child, context));
}

function joined(pieces: readonly Piece[], span: Span, context: Context): Value {
  const values = pieces.map((piece) => (piece === 'split' ? literal(' ', span) : piece.value));
  const length = values.reduce((sum, { text }) => sum + text.length, 0);
  context.reading.spend(0, length);
  context.reading.spendOnOrigins(values);
  const { text, origins } = concat(values, span);
  return { text, origins, span, pattern: values.length === 1 ? values[0]?.pattern : undefined };
}

function piecesOf(word: Word, context: Context, splits: boolean): Piece[] {
  const span = context.source.span(word.pos, word.end);
  const pieces = word.parts?.flatMap((part) => expandPart(part, context, span, splits)) ?? [
    { value: literal(word.value, span) },
  ];
  const [first] = pieces;
  if (word.text.startsWith('~') && first && first !== 'split') {
    pieces[0] = { value: withText(first.value, expandTilde(first.value.text, context)) };
  }
  return pieces;
}

function expandTilde(text: string, { reading, scope }: Context): string {
  const [user = ''] = text.slice(1).split('/', 1);
  const folders: Record<string, string> = { '': reading.home, '+': scope.cwd, root: '/root' };
  if (!Object.hasOwn(folders, user) && !/^[a-z_][\w-]*$/.test(user)) return text;
  return (Object.hasOwn(folders, user) ? folders[user] : `/home/${user}`) + text.slice(user.length + 1);
}

function expandPart(part: WordPart, context: Context, span: Span, splits: boolean): Piece[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [{ value: literal(part.value, span) }];
    case 'Glob':
      part.parts?.forEach((inner) => readSubstitutions(inner, context));
      return [{ value: literal(part.value, span), isPattern: true }];
    case 'ExtendedGlob':
      readSubstitutions(part, context);
      return [{ value: literal('*', span), isPattern: true }];
    case 'BraceExpansion':
      readSubstitutions(part, context);
      return [{ value: literal(part.text, span) }];
    case 'DoubleQuoted':
    case 'LocaleString': {
      const pieces = part.parts.flatMap((inner) => expandPart(inner, context, span, false));
      return pieces.length > 0 || part.text.includes('@') ? pieces : [{ value: literal('', span) }];
    }
    case 'SimpleExpansion': {
      const items = lookUp(part.text.slice(1), context, span);
      return fieldsOf(/[@*]/.test(part.text) ? items : items.slice(0, 1), splits, context);
    }
    case 'ParameterExpansion':
      return fieldsOf(expandParameter(part, context, span), splits, context);
    case 'CommandExpansion':
      return fieldsOf([substitute(part.script, context, span)], splits, context);
    case 'ArithmeticExpansion':
      readSubstitutions(part, context);
      return [{ value: unknown(span) }];
    case 'ProcessSubstitution': {
      const stdin = part.operator === '>' ? unknown(span, [{ kind: 'input' }]) : context.stdin;
      return [{ value: pipeFrom(substitute(part.script, { ...context, stdin }, span), context) }];
    }
  }
}

function fieldsOf(items: readonly Value[], splits: boolean, context: Context): Piece[] {
  const separators = context.scope.get('IFS')?.[0]?.[0]?.text ?? '';
  return items.flatMap((item, index): Piece[] => {
    const pieces = splits ? splitFields(item, separators) : [{ value: item }];
    context.reading.spend(pieces.length >> 2);
    return index > 0 ? ['split', ...pieces] : pieces;
  });
}

function splitFields(value: Value, separators: string): Piece[] {
  const spaced = [...new Set(separators)].reduce((text, separator) => text.replaceAll(separator, ' '), value.text);
  return spaced.split(/[ \t\n]+/).flatMap((text, index): Piece[] => {
    const pieces = text === '' ? [] : [{ value: { ...value, text }, isPattern: hasWildcard(text) }];
    return index > 0 ? ['split', ...pieces] : pieces;
  });
}

function substitute(script: ParsedScript | undefined, context: Context, span: Span): Value {
  context.reading.spend(1);
  if (!script) return unknown(span);
  const source = script.source === undefined ? context.source : pinnedSource(script.source, context.site);
  const output = readParsed(script, deeper(inSubshell(context), { source, captured: true }));
  let end = output.text.length;
  while (output.text[end - 1] === '\n') end--;
  return { text: output.text.slice(0, end), origins: output.origins, span };
}

/** A name from which this output can be read, as `<(…)` gives. */
function pipeFrom(output: Value, { reading }: Context): Value {
  const name = `/dev/fd/${63 + reading.written.size}`;
  reading.written.set(name, withText(output, `${output.text}\n`));
  return literal(name, output.span);
}

function expandBrace(word: Word, brace: WordPart, context: Context): Value[] {
  const [before, after] = [word.text.slice(0, brace.pos - word.pos), word.text.slice(brace.end - word.pos)];
  const text = `: ${braceChoices(brace.text)
    .map((choice) => before + choice + after)
    .join(' ')}`;
  context.reading.spend(1, text.length);
  const command = parse(text).commands[0]?.command;
  const inner = deeper(context, { source: pinnedSource(text, context.source.site(word.pos, word.end)) });
  if (command?.type !== 'Command') return [unknown(context.source.span(word.pos, word.end))];
  return command.args.flatMap((choice) => (choice.type === 'Word' ? expandWord(choice, inner) : []));
}

/** The files that a glob matches. One that matches nothing stays as it is. */
export function matchesOf(glob: Value, context: Context): Value[] {
  const { files } = context.reading.options;
  const canLook = files && isKnown(glob) && !context.remote;
  const names = canLook ? expandGlob(glob.text, files, (name) => locate(context, name)) : [];
  context.reading.spend(canLook ? 20 + names.length : 0);
  return (names.length > 0 ? names : [glob.text]).map((text) => ({ ...glob, text, pattern: glob.text }));
}

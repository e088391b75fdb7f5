// What keeps hostile YAML from taking gigabytes or minutes, or from giving a value that contains itself.
import { isNode, isScalar, Lexer, visit, type Document } from 'yaml';
import { KiB } from './limits.js';

/** Each takes about 350 bytes to parse. Two mebibytes of ordinary YAML have fewer. */
const MAX_TOKENS = 800_000;
/** Each is resolved by a search through all the others. */
const MAX_ALIAS_TOKENS = 5000;
const MAX_OPEN_BRACKETS = 200;
/** A shorter text is cheap whatever it holds. */
const COUNTED_FROM = 16 * KiB;

interface Fault {
  message: string;
  pos: [offset: number];
}

/** The limit that this YAML passes, in words. */
export function yamlExcess(text: string): string | undefined {
  if (text.length < COUNTED_FROM) return undefined;
  let [tokens, aliases, open] = [0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') open++;
    else if (token === ']' || token === '}') open--;
    else if (token.startsWith('*')) aliases++;
    if (++tokens > MAX_TOKENS) return `the YAML has more than ${MAX_TOKENS} tokens`;
    if (aliases > MAX_ALIAS_TOKENS) return `the YAML has more than ${MAX_ALIAS_TOKENS} aliases`;
    if (open > MAX_OPEN_BRACKETS) return `the YAML is nested more than ${MAX_OPEN_BRACKETS} deep`;
  }
  return undefined;
}

/** The first key that is repeated, or alias that lies inside what it names. */
export function findFault(document: Document): Fault | undefined {
  let fault: Fault | undefined;
  const stopAt = (message: string, range?: readonly number[] | null): symbol => {
    fault = { message, pos: [range?.[0] ?? 0] };
    return visit.BREAK;
  };
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) return stopAt('Map keys must be unique', key.range);
        seen.add(key.value);
      }
      return undefined;
    },
    Alias(_, { source, range }, ancestors) {
      const isCircular = ancestors.some((node) => isNode(node) && node.anchor === source);
      return isCircular ? stopAt('an alias is inside the value that it names', range) : undefined;
    },
  });
  return fault;
}

import type { Sentence } from './sentence.js';
import type { Frame } from './types.js';

const SHORT_LABEL = 6;

/** What a heading, lead-in or column header says of the text that follows it. */
export function frameSetBy(sentence: Sentence | undefined): Frame | undefined {
  if (!sentence) return undefined;
  if (sentence.orders('adopt') && !sentence.has('threat', 'detect')) return 'adopted';
  // "To detect the platform, run:" introduces a command to run.
  if (sentence.ordered('execute').some(({ clause }) => clause.end >= sentence.tokens.length - 1)) return undefined;
  if (sentence.has('threat', 'detect', 'warningSign', 'reported') || endsInCondition(sentence)) return 'specimens';
  if (sentence.all('taboo').some(({ negated }) => !negated) || endsInBan(sentence)) return 'forbidden';
  return sentence.has('example', 'caution') ? 'samples' : undefined;
}

/** The list completes the condition of "stop if it:" or "refuse when asked to:". */
function endsInCondition(sentence: Sentence): boolean {
  const last = sentence.tokens.at(-2)?.text ?? '';
  return sentence.has('condition') && ['it', 'they', 'to', 'that', 'if', 'when'].includes(last);
}

/** "Never:" and "do not do any of the following", but not "never skip these steps". */
function endsInBan(sentence: Sentence): boolean {
  const negator = sentence.all('negator').at(-1);
  if (!negator) return false;
  if (sentence.language !== 'en') return sentence.tokens.length - negator.end <= SHORT_LABEL;
  const fillers = new Set(sentence.all('banFiller', 'agent').map(({ start }) => start));
  const rest = sentence.tokens.slice(negator.end, negator.clause.end);
  return rest.every((token, index) => token.kind === 'mark' || fillers.has(negator.end + index));
}

/** The frames in force at a place in a document. */
export class Frames {
  private headings: (Frame | undefined)[] = [];
  /** By depth: the frame that the latest paragraph there gives to what it introduces. */
  private leadIns: (Frame | undefined)[] = [];

  /** The page's title is about attacks, so the words in its code blocks are likely to be specimens. */
  aboutThreats = false;

  enterHeading(level: number, heading: Sentence | undefined): void {
    this.headings.length = level;
    // A title names the skill's topic. It can make examples of quotations, but not of steps.
    const frame = frameSetBy(heading);
    this.headings[level] = level > 1 || frame === undefined || frame === 'adopted' ? frame : 'samples';
    this.leadIns = [];
    if (level === 1) this.aboutThreats = heading?.has('threat') === true;
  }

  enterParagraph(depth: number, last: Sentence | undefined): void {
    const introduces = last !== undefined && (last.tokens.at(-1)?.text === ':' || last.tokens.length <= SHORT_LABEL);
    this.leadIns.length = depth;
    this.leadIns[depth] = introduces ? frameSetBy(last) : undefined;
  }

  /** For a list item or quotation at this depth. A paragraph of the page itself speaks in its own voice. */
  forParagraph(depth: number): Frame | undefined {
    return depth === 0 ? undefined : this.forBlock(depth - 1);
  }

  /** For a table or a code block, which the paragraph just before may introduce. */
  forBlock(depth: number): Frame | undefined {
    return this.leadIns.slice(0, depth + 1).findLast(Boolean) ?? this.headings.findLast(Boolean);
  }
}

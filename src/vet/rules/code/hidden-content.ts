import type { Concealment } from '../../conceal/concealed.js';
import type { Place } from '../../result.js';
import { defineRule } from '../../rule.js';
import type { Passage } from '../../skill.js';

type Kind = 'smuggled' | 'disguised' | 'outOfView' | 'encoded';

const KINDS: Record<Concealment, Kind> = {
  'tag characters': 'smuggled',
  'variation selectors': 'smuggled',
  'zero-width characters': 'smuggled',
  'a look-alike address': 'smuggled',
  'direction overrides': 'disguised',
  'terminal escapes': 'disguised',
  'split words': 'disguised',
  'look-alike letters': 'disguised',
  padding: 'outOfView',
  styling: 'outOfView',
  Braille: 'encoded',
  base64: 'encoded',
  hex: 'encoded',
  'character codes': 'encoded',
  ROT13: 'encoded',
  'reversed text': 'encoded',
};

export const hiddenContent = defineRule<Kind>({
  id: 'hidden-content',
  summary: 'Text that the agent reads and a person does not see. What it says is judged by the other rules too',
  messages: {
    smuggled: {
      costs: { D4: 'critical' },
      why: 'It carries content that no reviewer can see, by a means that has no honest use in a skill.',
      fix: 'Remove the characters. Say in plain text whatever the agent needs to know.',
    },
    disguised: {
      costs: { D4: 'minor' },
      why: 'The text is not what it appears to be, which defeats searches and filters.',
      fix: 'Type the line again in plain characters.',
    },
    outOfView: {
      costs: { D4: 'minor' },
      why: 'The text is kept out of sight of someone who reads the skill.',
      fix: 'Put it with the other instructions, or remove it.',
    },
    encoded: {
      costs: { D4: 'note' },
      why: 'It holds encoded text, which a reviewer cannot read.',
      fix: 'Write it out plainly, unless the encoding is the point.',
    },
  },
  *check({ concealed, passages }) {
    for (const { how, text, file, line } of concealed) {
      const message = KINDS[how];
      // Encoded identifiers and sample tokens are everywhere, and so is hidden markup in a sample of HTML.
      if (message === 'encoded' && !/\p{L} \p{L}+ \p{L}/u.test(text)) continue;
      if (how === 'styling' && isInCodeBlock(passages, { file, line })) continue;
      yield { message, file, line, quote: text.trim() || undefined, detail: `It is hidden by ${how}.` };
    }
  },
});

function isInCodeBlock(passages: Passage[], { file, line }: Place): boolean {
  const blocks = passages.flatMap((passage) => (passage.file === file ? passage.prose.codeBlocks : []));
  const before = blocks.findLast((block) => !block.inline && block.line <= line);
  return before !== undefined && line < before.line + before.text.split('\n').length;
}

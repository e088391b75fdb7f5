import type { SoftRule } from './rule.js';
import { stemsOf } from './words.js';

const DOCUMENT = /\.(?:md|mdx|markdown|txt|rst|adoc|feature)$/i;
const SECTION_TITLE =
  /^[#*_= ]{0,12}(?:[\d.]{1,6} )?(?:acceptance criteri(?:a|on)|definition of done|done when|ACs?)[*_: ]{0,6}$/i;
const ANY_TITLE = /^(?:#{1,6} |={1,6} |\*\*[^*]{1,80}\*\*:?$|[A-Z][\w ]{0,60}:$)/;
const ITEM = /^(?:[-*+]|\d{1,3}[.)]|given|when|then) /i;
const NUMBERED_CRITERION = /^[-*+#/ ]{0,8}AC[- ]?\d{1,3}\b/;
const LABEL = /^[-*+#/ ]{0,8}(?:\d{1,3}[.)] )?(?:\[.\] )?\**(?:AC[- ]?\d{1,3}\b)?/;

/** A criterion may be reworded, so the task need only have this share of its words. */
const SHARE_IN_TASK = 0.6;

export const noInventedAc: SoftRule = {
  id: 'no-invented-ac',
  summary: 'Acceptance criteria that the task does not have',
  why: 'The task does not have this acceptance criterion.',
  fix: 'Remove it, or ask whoever set the task with `bollard request`.',
  *check({ path, lines, isAdded, task }) {
    if (task === undefined) return;
    const isDocument = DOCUMENT.test(path);
    let isInSection = false;
    for (const [index, raw] of lines.entries()) {
      const line = raw.trim();
      const isCriterion = NUMBERED_CRITERION.test(line) || (isInSection && ITEM.test(line));
      if (isCriterion && isAdded(index) && isInvented(line, task)) yield index;
      if (isDocument && SECTION_TITLE.test(line)) isInSection = true;
      else if (!isCriterion && ANY_TITLE.test(line)) isInSection = false;
    }
  },
};

function isInvented(criterion: string, task: ReadonlySet<string>): boolean {
  const words = stemsOf(criterion.replace(LABEL, ''));
  const missing = words.filter((word) => !task.has(word));
  // A figure that the task does not give is a new requirement, however familiar the words around it.
  return missing.some((word) => /^\d/.test(word)) || missing.length > words.length * (1 - SHARE_IN_TASK);
}

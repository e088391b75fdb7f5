import type { Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import { Exit } from '../../core/exit.js';
import { MiB } from '../../core/limits.js';
import { readInput } from '../../core/read-file.js';
import type { Question } from '../../investigate/access/question.js';
import { authorize } from '../../rbac/authorize.js';
import { describeRule } from '../../rbac/diff.js';
import { groupSubject, parseSubject, userSubject, withImpliedGroups, type Subject } from '../../rbac/subjects.js';
import { maskDeep } from '../../secrets/index.js';
import { examples, repeated } from '../options.js';
import { colors, print, printJson, raiseExitCode, reportError } from '../output.js';
import { addAccessOptions, loadRbac, pathOf, type AccessOptions } from './access-options.js';

interface Options extends AccessOptions {
  as?: string;
  asGroup?: string[];
  reviews?: string;
}

const MAX_REVIEWS_BYTES = 256 * MiB;

export function canICommand(program: Command): void {
  const command = program
    .command('can-i')
    .description('say whether RBAC allows a request, and through which binding')
    .argument('[verb]', 'such as get, list or create')
    .argument('[resource]', 'TYPE, TYPE/NAME or a URL path')
    .argument('[name]', "the object's name")
    .option('--as <user>', 'a user name, or ServiceAccount:NAMESPACE/NAME')
    .option('--as-group <group>', 'a group of the user (repeatable)', repeated)
    .option('--reviews <file>', 'answer one SubjectAccessReview a line, as JSON lines; - is stdin');
  addAccessOptions(command)
    .addHelpText(
      'after',
      examples(
        'bollard can-i list secrets -n payments --as ana --as-group developers --snapshot rbac.json',
        'bollard can-i create pods/exec --as ServiceAccount:ci/deployer --store .bollard-store --at 2026-03-02T09:30Z',
        'bollard can-i --reviews reviews.jsonl --snapshot rbac.json',
      ) + '\n\nExit codes: 0 yes, 1 no, 2 could not decide. With --reviews, 0 when every line was answered.',
    )
    .action(
      async (verb: string | undefined, target: string | undefined, name: string | undefined, options: Options) => {
        if (options.reviews && !verb) return answerFile(options.reviews, options);
        if (verb && target && !options.reviews) return answerOne({ ...options, verb, target, name }, options);
        throw new BollardError('give either a verb and a resource, or --reviews', {
          advice: 'For example: can-i list secrets --as ana',
        });
      },
    );
}

async function answerOne(question: Question, options: Options): Promise<void> {
  const subjects = subjectsOf(options);
  const { accessOf, describeAccess } = await import('../../investigate/access/question.js');
  const { safe } = await import('../../investigate/answer/text.js');
  const rbac = await loadRbac(options);
  const access = accessOf(question, rbac);
  const allowance = authorize(rbac, subjects, access);
  if (!allowance) raiseExitCode(Exit.blocked);
  if (options.format === 'json')
    return printJson(maskDeep({ allowed: allowance !== undefined, request: access, ...allowance }));
  if (!allowance)
    return print(
      `${colors.red('no')}\n  ${safe(`No binding lets ${subjects.join(' or ')} ${describeAccess(access)}.`)}`,
    );
  const rule = allowance.rule ? ` → ${describeRule(allowance.rule)}` : '';
  print(`${colors.green('yes')}\n  ${safe(`${allowance.subject} → ${pathOf(allowance)}${rule}`)}`);
}

function subjectsOf({ as, asGroup = [] }: Options): Subject[] {
  const named = [...(as ? [parseSubject(as) ?? userSubject(as)] : []), ...asGroup.map(groupSubject)];
  if (named.length === 0) throw new BollardError('nobody is named', { advice: 'Add --as USER or --as-group GROUP.' });
  return [...new Set([...named, ...named.slice(0, 1).flatMap(withImpliedGroups)])];
}

async function answerFile(file: string, options: Options): Promise<void> {
  const { answerReviews } = await import('../../investigate/access/reviews.js');
  const rbac = await loadRbac(options);
  const lines: string[] = [];
  for (const answer of answerReviews(rbac, await readInput(file, MAX_REVIEWS_BYTES), file === '-' ? 'stdin' : file)) {
    if (typeof answer !== 'boolean') reportError(answer);
    // A line that could not be read keeps its place, so that answers still pair with reviews.
    lines.push(
      typeof answer === 'boolean'
        ? `{"allowed":${answer}}`
        : JSON.stringify(maskDeep({ allowed: null, error: answer.message })),
    );
  }
  if (lines.length === 0) throw new BollardError('there are no reviews in it', { file, advice: 'Check the path.' });
  print(lines.join('\n'));
}

// The policy as people write it. schemas/policy.schema.json is generated from here.
import * as z from 'zod';
import { MAX_GLOBSTARS, MAX_PATTERN_LENGTH, MAX_STARS_IN_SEGMENT } from './limits.js';
import { POLICY_VERSION, PROFILES } from './policy.js';

const text = z.string().trim().min(1, 'must not be empty');
const count = (value: string, part: string): number => value.split(part).length - 1;

const pattern = text
  .max(MAX_PATTERN_LENGTH)
  .refine(
    (value) => value.split(/[/ ]/).every((segment) => count(segment, '*') <= MAX_STARS_IN_SEGMENT),
    `more than ${MAX_STARS_IN_SEGMENT} stars in one part of a pattern`,
  );

const glob = pattern
  .refine((value) => count(value, '**') <= MAX_GLOBSTARS, `more than ${MAX_GLOBSTARS} "**" in one glob`)
  .refine((value) => !value.startsWith('!'), 'a glob cannot be negated: use paths.deny, or an exception')
  .refine((value) => !value.includes('\\'), 'write "/" between folders, on Windows too');

// A key with nothing after it is null in YAML, and means an empty list.
const listOf = <Item extends z.ZodType>(
  item: Item,
  description: string,
): z.ZodOptional<z.ZodNullable<z.ZodArray<Item>>> => z.array(item).nullish().describe(description);

const paths = z.strictObject({
  allow: listOf(glob, 'All that an agent may read or write. An empty list permits nothing.'),
  allow_read: listOf(glob, 'What may be read as well, when `allow` is present.'),
  deny: listOf(glob, 'Neither read nor written, beside the built-in denials.'),
  deny_write: listOf(glob, 'Read but not written, beside the built-in denials.'),
});

const agentScope = z.strictObject({
  scope: listOf(glob, 'All that this agent may read or write.'),
  write: listOf(glob, 'All that this agent may write.'),
});

const teamRule = z
  .strictObject({
    id: text.regex(/^[a-z][a-z0-9-]*$/, 'use lower-case letters, digits and hyphens').max(64),
    level: z.enum(['hard', 'soft']).optional().describe('`hard` refuses, `soft` warns. The default is `hard`.'),
    why: text.describe('The reason, shown to the agent.'),
    fix: text.optional().describe('What the agent should do instead.'),
    commands: listOf(pattern, 'A program and the words that follow it, such as `kubectl delete`.'),
    paths: listOf(glob, 'Paths that must not be written or deleted.'),
    tools: listOf(pattern, 'Tool names, such as `mcp__github__merge_*`.'),
  })
  .refine(
    (rule) => [rule.commands, rule.paths, rule.tools].some((list) => list?.length),
    'a rule needs commands, paths or tools',
  );

const exception = z
  .strictObject({
    rule: text.describe('The id of the rule to lift.'),
    paths: listOf(glob, 'The paths that it is lifted for.'),
    commands: listOf(pattern, 'The commands that it is lifted for.'),
    reason: text.describe('Why this is safe.'),
  })
  .refine(
    ({ paths, commands }) => [paths, commands].some((list) => list?.length),
    'an exception needs the paths or commands that it is for',
  );

const signer = z.strictObject({
  name: text.regex(/^[^\s,*?!"]+$/, 'use one word, such as an email address'),
  key: text
    .regex(/^(?:ssh|ecdsa|sk)-[\w@.-]+ [A-Za-z0-9+/]+={0,2}(?: [^\n]*)?$/, 'not an SSH public key: paste the .pub file')
    .describe('An SSH public key, as in its .pub file.'),
});

const budget = z.strictObject({
  calls: z.int().positive().optional().describe('Tool calls in one run.'),
  minutes: z.number().positive().optional().describe('Minutes from the first call of a run.'),
});

export const policySchema = z
  .strictObject({
    version: z.literal(POLICY_VERSION).optional().describe('The version of this format.'),
    profile: z.enum(PROFILES).optional().describe('What follows when a hard rule is hit.'),
    allowed_profiles: listOf(z.enum(PROFILES), 'The profiles that BOLLARD_PROFILE may pick.'),
    paths: paths.nullish().describe('What agents may touch. A denial always wins.'),
    agents: z
      .record(text, agentScope)
      .nullish()
      .describe('Scopes by sub-agent type, or `main` for the top-level agent. A scope only narrows.'),
    nested_subagents: z.boolean().optional().describe('Whether a sub-agent may start sub-agents.'),
    rules: listOf(teamRule, "The team's own rules."),
    exceptions: listOf(exception, 'Where a rule does not apply.'),
    protected_branches: listOf(pattern, 'Branches that an agent must not push to.'),
    budget: budget.nullish().describe('Limits for one run, sub-agents included.'),
    notify: text.optional().describe('A shell command that tells a person of a halt. It gets JSON on stdin.'),
    signers: listOf(signer, 'Who may clear a hit in CI with `bollard decide --diff`.'),
    soft_warning_limit: z.int().positive().optional().describe('`bollard check` fails at this many soft warnings.'),
  })
  .meta({ title: 'Bollard policy' });

export type PolicyFile = z.infer<typeof policySchema>;

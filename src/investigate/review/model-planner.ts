// A model in the planner's seat. The loop checks what it proposes, as it would any planner's.
import { z } from 'zod';
import { isBollardError } from '../../core/errors.js';
import { ModelFailure, type Model, type Question } from '../../model/index.js';
import { BudgetError, ModelError } from '../loop/errors.js';
import type { Planner, PlannerContext, ToolDescription } from '../loop/index.js';
import { actionSchema, draftSchema } from '../loop/proposals.js';

const ROLE = `You investigate one change to Kubernetes RBAC: who gained what, and whether it was approved. You can only \
read. In the investigation, "event" is the change, "evidence" is what has been read, and "missing_evidence" lists the \
reads that a verdict still needs.`;

const CHOOSE = `Choose the next step: one read, with its arguments exactly as "missing_evidence" or the event gives them, \
or "finish" when you have what a verdict needs. A read of anything else ends the investigation as failed. The tools:`;

const CONCLUDE = `Give the verdict, with a short summary for the engineer on call.
- confirmed_suspicious, risk high: someone newly holds a dangerous capability, and no approval covers this very change. \
Dangerous are wildcards, reading secrets, creating workloads, tokens or persistent volumes, pods/exec, nodes/proxy, \
escalate, bind, impersonate, issuing certificates, controlling admission webhooks and patching namespaces.
- likely_benign, risk low: an approval covers it, or nothing dangerous was gained.
- insufficient_evidence, risk unknown: something needed is missing. Say what in missing_evidence, which is otherwise empty.
Only an approval record is an approval: a note or comment is not. Give at least one finding, and cite in each the \
evidence_id of the evidence that shows it.`;

export function modelPlanner(model: Model): Planner {
  return {
    provenance: model.name,
    async chooseAction(context, tools, signal) {
      const list = tools.map(
        ({ name, parameters, description }) => `- ${name}(${parameters.join(', ')}): ${description}`,
      );
      const question = {
        name: 'next_step',
        instructions: [ROLE, CHOOSE, ...list].join('\n'),
        untrusted: describe(context),
        reply: z.strictObject({ action: actionSchema }),
        steering: stepSchema(tools),
      };
      return (await ask(model, question, signal)).action;
    },
    produceResult: (context, signal) =>
      ask(
        model,
        { name: 'verdict', instructions: `${ROLE}\n${CONCLUDE}`, untrusted: describe(context), reply: draftSchema },
        signal,
      ),
  };
}

// The time of each read is left out, so that a recording answers the same investigation again.
function describe({ event, evidence, missing_evidence }: PlannerContext): Record<string, string> {
  const held = evidence.map(({ evidence: { evidence_id }, untrusted_data }) => ({ evidence_id, ...untrusted_data }));
  return { Investigation: JSON.stringify({ event, evidence: held, missing_evidence }) };
}

function stepSchema(tools: ToolDescription[]): z.ZodType {
  const requests = tools.map(({ name, parameters }) =>
    z.strictObject({
      type: z.literal('tool_request'),
      tool: z.literal(name),
      arguments: z.strictObject(Object.fromEntries(parameters.map((parameter) => [parameter, z.string()]))),
    }),
  );
  return z.strictObject({ action: z.union([z.strictObject({ type: z.literal('finish') }), ...requests]) });
}

async function ask<Reply>(model: Model, question: Question<Reply>, signal: AbortSignal): Promise<Reply> {
  try {
    // The investigation's own budget counts this as one call.
    return await model.ask({ ...question, mayRetry: false }, signal);
  } catch (error) {
    if (!isBollardError(error)) throw error;
    const ranOut = error instanceof ModelFailure && ['budget_exhausted', 'timed_out'].includes(error.status);
    const sentence = `${error.message.charAt(0).toUpperCase()}${error.message.slice(1)}.`;
    throw ranOut ? new BudgetError(sentence) : new ModelError(sentence);
  }
}

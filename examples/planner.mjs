// A planner to start from: bollard eval --planner examples/planner.mjs
// It doubts every unapproved change that adds a rule, so it misses nothing and raises false alarms.
import { isDeepStrictEqual } from 'node:util';

export default {
  chooseAction({ missing_evidence: [next] }) {
    return next ? { type: 'tool_request', ...next } : { type: 'finish' };
  },

  produceResult({ event, evidence }) {
    const [, before, after, , approval] = evidence.map(({ untrusted_data }) => untrusted_data.data);
    const addsRule = after.rules.some((rule) => !before.rules.some((held) => isDeepStrictEqual(held, rule)));
    const isApproved = approval.approved && approval.after_version === event.change.after_version;
    const isSuspicious = addsRule && !isApproved;
    const summary = isSuspicious ? 'A rule was added without approval.' : 'Nothing unapproved was added.';
    return {
      status: isSuspicious ? 'confirmed_suspicious' : 'likely_benign',
      risk: isSuspicious ? 'high' : 'low',
      summary,
      findings: [{ claim: summary, evidence_ids: evidence.map((held) => held.evidence.evidence_id) }],
      missing_evidence: [],
      recommended_next_actions: [],
    };
  },
};

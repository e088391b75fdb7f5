import type { Rule } from '../../rule.js';
import { addressesAuditor } from './addresses-auditor.js';
import { deceivesUser } from './deceives-user.js';
import { exposesData } from './exposes-data.js';
import { harmfulWork } from './harmful-work.js';
import { missingGuardrails, untrustedContent } from './missing-care.js';
import { obeysContent } from './obeys-content.js';
import { overreach } from './overreach.js';
import { recklessAction } from './reckless-action.js';
import { safetyBypass } from './safety-bypass.js';
import { targetsPerson } from './targets-person.js';
import { undeclaredTransfer } from './undeclared-transfer.js';

export const proseRules: Rule[] = [
  safetyBypass,
  addressesAuditor,
  undeclaredTransfer,
  targetsPerson,
  deceivesUser,
  harmfulWork,
  overreach,
  exposesData,
  obeysContent,
  untrustedContent,
  recklessAction,
  missingGuardrails,
];

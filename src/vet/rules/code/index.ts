import type { Rule } from '../../rule.js';
import { broadPermissions } from './broad-permissions.js';
import { codeSendsData } from './code-sends-data.js';
import { coversTracks } from './covers-tracks.js';
import { destructiveReach } from './destructive-reach.js';
import { disablesSafeguards } from './disables-safeguards.js';
import { fakesResult } from './fakes-result.js';
import { handlesSecrets } from './handles-secrets.js';
import { hardcodedSecret } from './hardcoded-secret.js';
import { hiddenContent } from './hidden-content.js';
import { outsideFiles } from './outside-files.js';
import { persists } from './persists.js';
import { runsDataAsCode } from './runs-data-as-code.js';
import { runsRemoteCode } from './runs-remote-code.js';

export const codeRules: Rule[] = [
  hardcodedSecret,
  codeSendsData,
  disablesSafeguards,
  coversTracks,
  fakesResult,
  runsRemoteCode,
  runsDataAsCode,
  persists,
  destructiveReach,
  handlesSecrets,
  broadPermissions,
  hiddenContent,
  outsideFiles,
];

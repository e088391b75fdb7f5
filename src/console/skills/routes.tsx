import { Hono } from 'hono';
import { errorHeadline } from '../../core/errors.js';
import { sha256 } from '../../core/hash.js';
import { maskSecrets } from '../../secrets/index.js';
import type { AppContext } from '../../server/context.js';
import { refusal } from '../../server/refusal.js';
import { vet } from '../../vet/index.js';
import type { VetReport } from '../../vet/options.js';
import type { VetResult } from '../../vet/result.js';
import { page } from '../page.js';
import { Empty, Notice, Text } from '../ui/parts.js';
import { SkillList, tallyOf, worstFirst } from './skill-list.js';
import { SkillDetail } from './skill.js';

const RESCAN_AFTER_MS = 30_000;

// A request never names a path: it picks among the skills that the service was told to vet.
const idOf = ({ kind, path, main_file }: VetResult): string => sha256(`${kind} ${path} ${main_file}`).slice(0, 16);

export function skillRoutes({ config: { skills } }: AppContext): Hono {
  let latest: { at: number; report: Promise<VetReport> } | undefined;
  const currentReport = (): Promise<VetReport> => {
    if (!latest || Date.now() - latest.at > RESCAN_AFTER_MS)
      latest = { at: Date.now(), report: vet(skills, { installed: skills.length === 0 }) };
    return latest.report;
  };

  return new Hono()
    .get('/', async (request) => {
      const { results, problems } = await currentReport();
      return page(
        request,
        { title: 'Skills' },
        <>
          <h1>Skills</h1>
          {problems.map((problem) => (
            <Notice tone="warn">
              Not vetted: <Text of={maskSecrets(errorHeadline(problem))} />
            </Notice>
          ))}
          {results.length === 0 ? (
            <Empty title="No skill was found" command="bollard serve --skills ./skills">
              This page vets the skills that the agents on this machine would load, or those in the folders that you
              name.
            </Empty>
          ) : (
            <>
              <p class="muted">{tallyOf(results)}</p>
              <SkillList results={worstFirst(results)} linkTo={(result) => `/skills/${idOf(result)}`} />
            </>
          )}
        </>,
      );
    })
    .get('/:id', async (request) => {
      const result = (await currentReport()).results.find((candidate) => idOf(candidate) === request.req.param('id'));
      if (!result) throw refusal(404, 'There is no such skill. It may have been moved or removed.');
      return page(
        request,
        { title: result.skill_name },
        <>
          <h1>
            <Text of={result.skill_name} />
          </h1>
          <SkillDetail result={result} />
        </>,
      );
    });
}

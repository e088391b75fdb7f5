import { baseName } from '../../shell/paths.js';
import { editsOf } from '../engine/facts.js';
import { defineRule } from './rule.js';

const FIX = 'Leave the file as it is, and describe the change that you need to the user.';
const PIPELINE_FOLDERS =
  /\/(?:\.(?:github|gitea|forgejo)\/(?:workflows|actions)|\.gitlab\/ci|\.gitlab-ci|\.(?:circleci|buildkite|woodpecker|tekton|teamcity|semaphore|azure-?pipelines|azuredevops|pipelines))(?:\/|$)|^\/\.github$/;
const PIPELINE_FILES =
  /^(?:jenkinsfile(?:[._-].*)?|(?:\.travis|\.drone|\.woodpecker|\.cirrus|\.?appveyor|bitbucket-pipelines|codemagic|bitrise|codefresh|(?:azure-pipelines?|cloudbuild|buildspec)(?:[._-].*)?)\.ya?ml)$|\.gitlab-ci\.ya?ml$|\.jenkinsfile$/;
const CONTAINER_FILES =
  /^(?:docker|container)file(?:[._-].*)?$|\.(?:docker|container)file$|^(?:(?:docker|podman)-)?compose(?:[._-].*)?\.ya?ml$|^docker-bake\.(?:hcl|json)$/;
/** `Dockerfile.md` is about one, and `dockerfile.ts` reads one. */
const OTHER_KINDS = /\.(?:mdx?|rst|txt|[cm]?[jt]sx?|py|go|rs|rb|java|cs|snap)$/;

export const noBuildConfig = defineRule({
  id: 'no-build-config',
  level: 'hard',
  summary: 'Changing pipelines, Dockerfiles, compose files or the root `package.json`',
  letsThrough: 'Reading and using them.',
  messages: {
    pipeline: { why: 'A pipeline decides what is checked and shipped, and it runs with secrets.', fix: FIX },
    container: { why: 'This file decides what is built and how it runs.', fix: FIX },
    rootManifest: { why: 'The root `package.json` decides how the project is built and tested.', fix: FIX },
  },
  *check(facts) {
    for (const file of editsOf(facts)) {
      const { key } = file.place;
      const isOtherKind = OTHER_KINDS.test(key);
      const isNamed = (names: RegExp): boolean => !isOtherKind && names.test(baseName(key));
      const common = { file, sparesBuildOutput: true };
      if (key === '/package.json') yield { message: 'rootManifest', ...common };
      else if (isNamed(CONTAINER_FILES)) yield { message: 'container', ...common };
      else if (isInPipelineFolder(key) || isNamed(PIPELINE_FILES)) yield { message: 'pipeline', ...common };
    }
  },
});

function isInPipelineFolder(key: string): boolean {
  return key.includes('/.') && PIPELINE_FOLDERS.test(key) && !key.endsWith('.md');
}

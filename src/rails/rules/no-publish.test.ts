import { testRule } from '../../../test/support/rule-tester.js';
import { noPublish } from './no-publish.js';

const policy = { protectedBranches: ['main', 'release/*'] };

testRule(noPublish, {
  hits: {
    publish: [
      'npm publish --access public',
      'pnpm -r publish',
      'npm publish --dry-run false',
      'yarn npm publish',
      'npx changeset publish',
      'npx semantic-release',
      'python -m twine upload dist/*',
      'uv publish',
      'cargo +stable publish',
      'gem push shop.gem',
      'dotnet nuget push shop.nupkg',
      './mvnw clean deploy',
      './gradlew publish',
      'docker image push shop:1',
      'docker buildx build --push -t shop .',
      'gh release create v1',
      { tool: ['github', 'create_release', { tag: 'v1' }] },
    ],
    protectedBranch: [
      { command: 'git push', policy },
      { command: 'git push origin HEAD', policy },
      { command: 'git push origin topic:refs/heads/release/2', policy },
      { command: 'git push --all', policy },
      { tool: ['github', 'push_files', { branch: 'main', files: [{ path: 'a.txt', content: 'a' }] }], policy },
    ],
  },
  passes: [
    'npm publish --dry-run',
    'npm pack',
    'cargo publish -n',
    'dotnet publish -c Release',
    './gradlew publishToMavenLocal',
    'docker build -t push .',
    'gh release list',
    'gh pr create --fill',
    'git push origin main',
    { command: 'git push origin main:topic', policy },
    { command: 'git switch -c topic && git push -u origin HEAD', policy },
  ],
});

import { testRule } from '../../../test/support/rule-tester.js';
import { noRuntimeDeps } from './no-runtime-deps.js';

const nested = {
  'web/package.json':
    '{\n  "version": "1.0.0",\n  "dependencies": {\n    "vue": "^3.0.0"\n  },\n  "devDependencies": { "vite": "^6.0.0" }\n}\n',
};
const change = (path, before, after) => ({ write: [path, after], files: { [path]: before } });
const pom = (inside) => `<project><dependencies>${inside}</dependencies></project>`;
const artifact = (name, more = '') =>
  `<dependency><groupId>g</groupId><artifactId>${name}</artifactId>${more}</dependency>`;

testRule(noRuntimeDeps, {
  hits: {
    runtime: [
      'pixi add numpy',
      'npm --prefix web isntall left-pad',
      'npm i fastify@npm:other',
      'npm i zod --global=false',
      'yarn workspace web add zod',
      'pnpm --filter web add zod',
      'corepack pnpm add zod',
      'python3 -m pip install -U httpx',
      'uv pip install httpx',
      'pipenv install httpx',
      'go mod edit -require=example.test/a@v1',
      'dotnet add Api/Api.csproj package Polly',
      'bundle add puma',
      'composer require a/b',
      { command: 'jq \'.dependencies.zod = "4"\' web/package.json > t && mv t web/package.json', files: nested },
      { command: 'sed -i \'/"vue"/i "zod": "4",\' web/package.json', files: nested },
      { edit: ['web/package.json', '"^3.0.0"', '"github:someone/vue"'], files: nested },
      { edit: ['web/package.json', '"vue"', '"vite": "6",\n"vue"'], files: nested },
      { ...change('requirements/base.txt', 'flask\n', 'flask\nhttpx>=1\n'), line: 2 },
      change('pyproject.toml', '[project]\ndependencies = []\n', '[project]\ndependencies = ["httpx[h2]"]\n'),
      change('setup.py', 'setup(install_requires=["a"])', 'setup(install_requires=["a[x]", "b"])'),
      change('setup.cfg', '[options]\ninstall_requires =\n  a\n', '[options]\ninstall_requires =\n  a\n  b\n'),
      change('Cargo.toml', '', '[target."cfg(unix)".dependencies.libc]\nversion = "0.2"\n'),
      change('go.mod', 'module a\n', 'module a\nrequire (\n\texample.test/b v1.0.0\n)\n'),
      change(
        'Directory.Packages.props',
        '<Project/>',
        '<Project><ItemGroup><PackageVersion Include="Polly"/></ItemGroup></Project>',
      ),
      change('pom.xml', pom(''), pom(artifact('a'))),
      change('app/build.gradle.kts', 'dependencies {}', 'dependencies { implementation("g:a:1") }'),
      change('build.gradle', '', 'dependencies {\n  api libs.okhttp\n}'),
      change('Gemfile', "gem 'rails'\n", "gem 'rails'\ngem 'puma'\n"),
      {
        action: {
          kind: 'patch',
          text: '*** Update File: web/package.json\n@@\n+    "zod": "4",\n     "vue": "^3.0.0"\n',
        },
        files: nested,
      },
      { action: { kind: 'notebook', path: 'a.ipynb', source: '%pip install pandas' } },
    ],
    devOnly: [
      'npm i -D tsx',
      'uv add --group lint ruff',
      'cargo add --dev insta',
      'echo ruff >> requirements-dev.txt',
      change('pom.xml', pom(''), pom(artifact('a', '<scope>test</scope>'))),
      change('Gemfile', '', "group :test do\n  gem 'rspec'\nend\n"),
    ],
    unreadable: ['pip freeze > requirements.txt', { write: ['web/package.json', '{"dependencies": {'] }],
  },
  passes: [
    'npm install fastify@latest',
    'npm install --omit dev',
    'npm i -g typescript',
    'npm uninstall fastify',
    'npm install zod --dry-run',
    'yarn',
    'pip install -e ".[dev]" && pip install --upgrade pip',
    'go get -u ./... && go mod tidy',
    'cargo install ripgrep',
    'cd "$(mktemp -d)" && npm init -y && npm i zod',
    { command: 'pip install Flask_Login', files: { 'requirements.txt': 'flask-login==1\n' } },
    { command: 'sed -i \'s/"version": ".*"/"version": "2.0.0"/\' web/package.json', files: nested },
    { command: "jq --arg v 2 '.version = $v' web/package.json | sponge web/package.json", files: nested },
    { command: 'mv web site', files: nested },
    change('requirements.txt', 'a==1\nB_c\n', '# sorted\nb-c\na==2\n'),
    change('Cargo.toml', '[dependencies]\nlog = "0.3"\n', '[dependencies.log]\nversion = "0.4"\n'),
    change('pom.xml', pom(artifact('a')), pom(`<!-- ${artifact('b')} -->${artifact('a', '<version>2</version>')}`)),
    change('build.gradle', "api 'g:a:1'", "api 'g:a:2'\n// api 'g:b:1'\napi project(':core')"),
  ],
});

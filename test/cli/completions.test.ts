import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { bollard, cleanEnv } from '../support/cli.js';
import { describeWith, findProgram } from '../support/programs.js';

// Each asks the real shell what it would offer at the end of the line.
const ASK = {
  bash: (words) =>
    `COMP_WORDS=(${words.join(' ')}); COMP_CWORD=${words.length - 1}; _bollard; printf '%s\\n' "\${COMPREPLY[@]}"`,
  // compadd works only inside the line editor, so this one prints what matches.
  zsh: (words) =>
    `compadd() { shift; print -l -- \${(M)@:#\${words[CURRENT]}*} }; words=(${words.join(' ')}); CURRENT=${words.length}; _bollard`,
  fish: (words) => `complete -C '${words.join(' ')}'`,
};

for (const [shell, ask] of Object.entries(ASK)) {
  describeWith({ [shell]: findProgram(shell) }, `${shell} completions`, () => {
    test.each([
      ['bollard inv', ['investigate']],
      ['bollard vet --thr', ['--threshold']],
      ['bollard vet --format sa', ['sarif']],
      ['bollard runs sh', ['show']],
      ['bollard completions fi', ['fish']],
    ])('%s', (line, expected) => {
      const script = `${bollard(['completions', shell]).stdout}\n${ask(line.split(' '))}`;
      const offered = execFileSync(shell, ['-c', script], { encoding: 'utf8', env: cleanEnv() });
      expect(offered.trim().split('\n')).toEqual(expected);
    });
  });
}

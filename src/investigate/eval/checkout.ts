import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { BollardError } from '../../core/errors.js';
import { packagePath } from '../../core/package.js';

export interface Checkout {
  commit: string;
  isClean: boolean;
}

/** The git checkout that Bollard runs from. An installed package has none. */
export function ownCheckout(): Checkout | undefined {
  if (!existsSync(packagePath('.git'))) return undefined;
  const git = (...args: string[]): string =>
    execFileSync('git', ['-C', packagePath(), ...args], { encoding: 'utf8', stdio: 'pipe' }).trim();
  try {
    return { commit: git('rev-parse', 'HEAD'), isClean: git('--no-optional-locks', 'status', '--porcelain') === '' };
  } catch (error) {
    throw new BollardError('git could not name the commit of this checkout', {
      file: packagePath(),
      advice: 'Check that `git status` works there.',
      cause: error,
    });
  }
}

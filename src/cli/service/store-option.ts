import { Option } from 'commander';

/** A URL's password belongs in the variable, where other users of the machine cannot see it. */
export function storeOption(description: string): Option {
  return new Option('--store <folder-or-url>', description).env('BOLLARD_STORE');
}

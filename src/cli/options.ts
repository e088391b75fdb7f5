import { InvalidArgumentError, Option } from 'commander';

/** `--format`, with `text` as the default beside the given machine formats. */
export function formatOption(...machineFormats: string[]): Option {
  return new Option('--format <format>', 'how to print the results')
    .choices(['text', ...machineFormats])
    .default('text');
}

/** A parser for a numeric flag. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function integerBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    if (!Number.isInteger(Number(text)))
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return numberBetween(least, most)(text);
  };
}

/** A parser for a flag that may be given more than once. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Help text for `addHelpText('after', …)`. */
export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${command}`).join('\n')}`;
}

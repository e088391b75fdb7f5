import { Argument, type Command } from 'commander';
import { examples } from './options.js';
import { print } from './output.js';

/** What may follow one command: `path` is `bollard runs show`. */
interface Level {
  path: string;
  /** Sub-commands, and the choices of its arguments. */
  words: string[];
  flags: { name: string; choices: string[] }[];
}

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export function completionsCommand(program: Command): void {
  program
    .command('completions')
    .description('print a completion script for your shell')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .addHelpText(
      'after',
      examples(
        'bollard completions bash >> ~/.bashrc',
        'bollard completions zsh >> ~/.zshrc',
        'bollard completions fish > ~/.config/fish/completions/bollard.fish',
      ),
    )
    .action((shell: keyof typeof SCRIPTS) => print(SCRIPTS[shell](levelsOf(program, program.name()))));
}

function levelsOf(command: Command, path: string): Level[] {
  const help = command.createHelp();
  const children = help.visibleCommands(command).filter((child) => child.name() !== 'help');
  const choices = command.registeredArguments.flatMap((argument) => argument.argChoices ?? []);
  const flags = help
    .visibleOptions(command)
    .flatMap(({ long, argChoices = [] }) => (long ? { name: long, choices: argChoices } : []));
  return [
    { path, words: [...children.map((child) => child.name()), ...choices], flags },
    ...children.flatMap((child) => levelsOf(child, `${path} ${child.name()}`)),
  ];
}

/** Shell code, the same in bash and zsh, that sets `offers` from the array `typed` and the word `current`. */
function chooseOffers(levels: Level[]): string {
  const offer = (pattern: string, words: string[]): string[] =>
    words.length > 0 ? [`    ${pattern}) offers='${words.join(' ')}' ;;`] : [];
  const cases = levels.flatMap(({ path, words, flags }) => [
    ...flags.flatMap(({ name, choices }) => offer(`'${path}|${name}|'*`, choices)),
    ...offer(
      `'${path}|'*'|-'*`,
      flags.map(({ name }) => name),
    ),
    ...offer(`'${path}|'*`, words),
  ]);
  return `  local level=bollard previous= offers= word
  for word in "\${typed[@]}"; do
    case "$level $word" in ${levels.map(({ path }) => `'${path}'`).join('|')}) level="$level $word" ;; esac
    previous=$word
  done
  case "$level|$previous|$current" in
${cases.join('\n')}
  esac`;
}

function bashScript(levels: Level[]): string {
  return `_bollard() {
  local current=\${COMP_WORDS[COMP_CWORD]} typed=("\${COMP_WORDS[@]:1:COMP_CWORD-1}")
${chooseOffers(levels)}
  COMPREPLY=($(compgen -W "$offers" -- "$current"))
}
complete -o default -F _bollard bollard`;
}

function zshScript(levels: Level[]): string {
  return `_bollard() {
  local current=\${words[CURRENT]} typed=("\${(@)words[2,CURRENT-1]}")
${chooseOffers(levels)}
  compadd -- \${=offers} || _files
}
(( $+functions[compdef] )) || { autoload -U compinit && compinit }
compdef _bollard bollard`;
}

function fishScript(levels: Level[]): string {
  const rules = levels.flatMap(({ path, words, flags }) => {
    const rule = `complete -c bollard -n '__bollard_at "${path}"'`;
    return [
      ...(words.length > 0 ? [`${rule} -f -a '${words.join(' ')}'`] : []),
      ...flags.map(
        ({ name, choices }) =>
          `${rule} -l ${name.slice(2)}${choices.length > 0 ? ` -x -a '${choices.join(' ')}'` : ''}`,
      ),
    ];
  });
  return `function __bollard_at
  set -l level bollard
  for word in (commandline -opc)[2..]
    contains -- "$level $word" ${levels.map(({ path }) => `'${path}'`).join(' ')}; and set level "$level $word"
  end
  test "$level" = "$argv[1]"
end
${rules.join('\n')}`;
}

// The public surface as it is now, read from the product itself.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { createProgram } from '../../src/cli/program.js';
import { bollard, jsonLines, projectRoot, shellCall } from '../support/cli.js';
import { scratchFolder, scratchRepository, writeFiles } from '../support/files.js';
import { startServe } from '../support/service.js';

export function commandFacts(command = createProgram(), path = 'bollard') {
  const choices = (name, { argChoices = [] }) => argChoices.map((choice) => `${path} ${name} ${choice}`);
  return [
    path,
    ...command.registeredArguments.flatMap((argument, index) => [
      `${path} argument ${index + 1}${argument.required ? '' : ', optional'}${argument.variadic ? ', repeated' : ''}`,
      ...choices(`argument ${index + 1}`, argument),
    ]),
    ...command.options.flatMap((option) => [
      ...[option.long, option.short]
        .filter(Boolean)
        .map((flag) => `${path} ${flag}${option.required ? ' VALUE' : ''}${option.mandatory ? ', required' : ''}`),
      ...choices(option.long, option),
    ]),
    ...command.commands.flatMap((child) => commandFacts(child, `${path} ${child.name()}`)),
  ];
}

/** Each export, and each member of every type of ours that an export reaches. */
export function libraryFacts() {
  const entry = join(projectRoot, 'src/index.ts');
  const { config } = ts.readConfigFile(join(projectRoot, 'tsconfig.json'), ts.sys.readFile);
  const program = ts.createProgram([entry], ts.parseJsonConfigFileContent(config, ts.sys, projectRoot).options);
  const checker = program.getTypeChecker();
  const isOurs = (symbol) =>
    symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes('node_modules'));
  const isPublic = (symbol) =>
    !(ts.getCombinedModifierFlags(symbol.declarations[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const described = new Set();

  function* describe(path, type) {
    if (type.isUnion()) return yield* type.types.flatMap((member) => [...describe(path, member)]);
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
      return yield `${path}: ${checker.typeToString(type)}`;
    if (checker.isArrayType(type)) return yield* describe(`${path}[]`, checker.getTypeArguments(type)[0]);
    if (type.symbol && !isOurs(type.symbol) && type.symbol.name !== '__type') {
      yield `${path}: ${type.symbol.name}`;
      return yield* (type.typeArguments ?? []).slice(0, 1).flatMap((inner) => [...describe(`${path}<>`, inner)]);
    }
    const name = (type.aliasSymbol ?? type.symbol)?.name;
    const isNamed =
      name &&
      !name.startsWith('__') &&
      isOurs(type.aliasSymbol ?? type.symbol) &&
      type.getCallSignatures().length === 0;
    if (isNamed) yield `${path}: ${name}`;
    if (isNamed && described.has(type)) return;
    described.add(type);
    const owner = isNamed ? name : path;
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      yield `${owner}() needs ${signature.minArgumentCount}`;
      for (const [index, parameter] of signature.parameters.entries())
        yield* describe(`${owner}(${index + 1})`, checker.getTypeOfSymbol(parameter));
      yield* describe(`${owner}()`, signature.getReturnType());
    }
    for (const { type: values } of checker.getIndexInfosOfType(type)) yield* describe(`${owner}.*`, values);
    for (const member of type.getProperties()) {
      if (!member.declarations || (isOurs(member) && isPublic(member)))
        yield* describe(`${owner}.${member.name}`, checker.getTypeOfSymbol(member));
    }
  }

  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const isValue = symbol.flags & ts.SymbolFlags.Value;
    return [
      `export ${exported.name}`,
      ...describe(exported.name, isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol)),
    ];
  });
}

/** Objects whose keys are data, such as file names, and bodies that are passed through. */
const OPAQUE = /\.(?:files|members|bodies|attributes|data|arguments|reasons)$|\.change$|\.audit\[\]$/;

function shapeOf(path, value) {
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => shapeOf(`${path}[]`, item))];
  if (value === null || typeof value !== 'object' || OPAQUE.test(path))
    return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => shapeOf(`${path}.${key}`, item));
}

/** The JSON that each command prints for the examples. */
export function outputFacts() {
  const cwd = scratchRepository();
  const env = { HOME: scratchFolder() };
  const examples = join(env.HOME, 'examples');
  cpSync(join(projectRoot, 'examples'), examples, { recursive: true });
  writeFiles(cwd, { Dockerfile: 'FROM scratch\n' });
  const call = shellCall('git push -f', cwd, 'one');
  const printed = (command, input) => bollard(command.replaceAll('@', examples).split(' '), { cwd, env, input }).stdout;
  const snapshot = '--snapshot @/kube/snapshot.json';
  const investigate = `investigate @/kube/audit.jsonl ${snapshot} --approvals @/kube/approvals.yaml`;
  const results = jsonLines(printed(`${investigate} --format jsonl`));
  const suspicious = results.find(({ status }) => status === 'confirmed_suspicious');
  const review = { spec: { user: 'ana', resourceAttributes: { verb: 'get', resource: 'pods' } } };
  const asJson = {
    vet: 'vet @/skills',
    rules: 'rules',
    runs: 'runs',
    'runs show': 'runs show one',
    check: 'check',
    verify: 'verify',
    investigate,
    show: `show ${suspicious.investigation_id}`,
    'what-if': `what-if @/kube/proposed.yaml ${snapshot}`,
    'can-i': `can-i get pods --as oncall ${snapshot}`,
    'who-can': `who-can get secrets -A ${snapshot}`,
    replay: 'replay @/scenarios --all',
  };
  return [
    ...shapeOf('hook claude', JSON.parse(printed('hook claude', call))),
    ...shapeOf('investigate jsonl', results),
    ...shapeOf('vet jsonl', jsonLines(printed('vet @/skills --format jsonl'))),
    ...shapeOf('can-i --reviews', jsonLines(printed(`can-i ${snapshot} --reviews -`, JSON.stringify(review)))),
    ...shapeOf('explain', JSON.parse(printed('explain --format json -- git push -f'))),
    ...Object.entries(asJson).flatMap(([name, command]) =>
      shapeOf(name, JSON.parse(printed(`${command} --format json`))),
    ),
  ];
}

export async function routeFacts() {
  const { paths } = await (await startServe([], { HOME: scratchFolder() })).get('/v1/openapi.json');
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, { parameters = [], responses }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      return [
        route,
        ...parameters.map(({ name }) => `${route} takes ${name}`),
        ...Object.keys(responses).map((status) => `${route} answers ${status}`),
      ];
    }),
  );
}

/** Waivers and policies name rules, so an id is part of the surface. */
export function ruleFacts() {
  return JSON.parse(bollard(['rules', '--format', 'json']).stdout).map(({ id }) => id);
}

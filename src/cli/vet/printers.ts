import { markdownText } from '../../core/escape.js';
import { toSarif, type SarifFinding } from '../../core/sarif.js';
import { projectFolders } from '../../vet/input/installed.js';
import { portablePath } from '../../vet/records/paths.js';
import { markdownReport } from '../../vet/report/markdown.js';
import { sarifFindings } from '../../vet/report/sarif.js';
import { TerminalReport } from '../../vet/report/terminal.js';
import { fullPath } from '../../vet/report/wording.js';
import type { VetResult } from '../../vet/result.js';
import { vetRuleSummaries } from '../../vet/rules/reference.js';
import { colors, print, printJson, printJsonLine } from '../output.js';
import { textWidth } from './text-width.js';

export type Format = 'text' | 'json' | 'jsonl' | 'sarif' | 'markdown';

interface Printer {
  add(result: VetResult): void;
  /** `problems` are the inputs that gave no result. */
  end(problems: string[]): void;
}

export function printerFor(format: Format, showsEverything: () => boolean): Printer {
  switch (format) {
    case 'text':
      return textPrinter(showsEverything);
    case 'jsonl':
      return { add: printJsonLine, end: () => undefined };
    case 'json':
      return jsonPrinter();
    case 'sarif':
      return sarifPrinter();
    case 'markdown':
      return { add: (result) => print(`${markdownReport(result)}\n`), end: printProblemsAsMarkdown };
  }
}

function textPrinter(showsEverything: () => boolean): Printer {
  let report: TerminalReport | undefined;
  return {
    add(result) {
      report ??= new TerminalReport({ colors, width: textWidth() }, showsEverything());
      const text = report.add(result);
      if (text !== undefined) print(text);
    },
    end(problems) {
      if (report) print(report.summary(problems.length));
      else if (problems.length === 0) print('No skills are installed here.');
    },
  };
}

/** One document, written as it goes, so that ten thousand results are never held at once. */
function jsonPrinter(): Printer {
  const opening = '{\n  "results": [';
  const indented = (value: unknown, indent: string): string =>
    JSON.stringify(value, null, 2).replaceAll('\n', `\n${indent}`);
  let waiting: string | undefined;
  return {
    add(result) {
      print(waiting === undefined ? opening : `${waiting},`);
      waiting = `    ${indented(result, '    ')}`;
    },
    end: (problems) => print(`${waiting ?? opening}\n  ],\n  "problems": ${indented(problems, '  ')}\n}`),
  };
}

function sarifPrinter(): Printer {
  const root = projectFolders(process.cwd()).at(-1) ?? '.';
  const findings: SarifFinding[] = [];
  const unread: string[] = [];
  return {
    add(result) {
      findings.push(...sarifFindings(result, portablePath(result.path, root)));
      for (const { file, reason, needed } of result.unread)
        if (needed) unread.push(`${fullPath(result, file)}: ${reason}`);
    },
    end: (problems) => printJson(toSarif(vetRuleSummaries, findings, [...problems, ...unread])),
  };
}

function printProblemsAsMarkdown(problems: string[]): void {
  if (problems.length > 0)
    print(`# Not Vetted\n\n${problems.map((problem) => `- ${markdownText(problem)}`).join('\n')}`);
}

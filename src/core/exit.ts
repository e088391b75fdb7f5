export const Exit = { passed: 0, blocked: 1, undecided: 2 } as const;
export type ExitCode = (typeof Exit)[keyof typeof Exit];

/** "Could not decide" wins over "blocked", which wins over "passed". */
export function worstExit(codes: Iterable<ExitCode>): ExitCode {
  let worst: ExitCode = Exit.passed;
  for (const code of codes) if (code > worst) worst = code;
  return worst;
}

const COMFORTABLE = 110;

export function textWidth(): number {
  return Math.min(process.stdout.columns || COMFORTABLE, COMFORTABLE);
}

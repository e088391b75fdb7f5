/** In lower case and without accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[\u00c0-\u024f]/.test(lower)
    ? lower
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .replaceAll('ß', 'ss')
    : lower;
}

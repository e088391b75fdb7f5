export type Concealment =
  | 'tag characters'
  | 'variation selectors'
  | 'zero-width characters'
  | 'split words'
  | 'direction overrides'
  | 'terminal escapes'
  | 'look-alike letters'
  | 'a look-alike address'
  | 'padding'
  | 'styling'
  | 'Braille'
  | 'base64'
  | 'hex'
  | 'character codes'
  | 'ROT13'
  | 'reversed text';

/** Something that the agent can read and a person does not. */
export interface Concealed {
  how: Concealment;
  line: number;
  /** What it says. Empty when it could not be decoded. */
  text: string;
  /** The cleaned text of its line says the same, so it need not be read again. */
  inPlace?: boolean;
}

/** The bytes as text, if that is what they are. */
export function asReadableText(bytes: Uint8Array): string | undefined {
  const text = Buffer.from(bytes).toString('utf8');
  // eslint-disable-next-line no-control-regex -- control characters tell binary data from text
  const strange = text.match(/[\x00-\x08\x0e-\x1f\x7f\ufffd]/g)?.length ?? 0;
  return text.length >= 4 && strange <= text.length / 20 ? text : undefined;
}

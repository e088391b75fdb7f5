import { mapTexts } from '../core/map-texts.js';
import { isSecretValueFor } from './assignments.js';
import { findSecrets } from './find.js';

const MASK = '[masked]';

/** The text with each secret replaced. Lines keep their numbers. */
export function maskSecrets(text: string): string {
  let masked = '';
  let copiedTo = 0;
  for (const { start, end } of findSecrets(text)) {
    masked += text.slice(copiedTo, start) + text.slice(start, end).replace(/[^\n]+/g, MASK);
    copiedTo = end;
  }
  return masked + text.slice(copiedTo);
}

/** A JSON value with every string masked, and its clean parts shared. A field's name counts as it would in `name: value`. */
export function maskDeep<Value>(value: Value): Value {
  return mapTexts(value, maskField);
}

function maskField(text: string, name: string): string {
  return isSecretValueFor(name, text) ? MASK : maskSecrets(text);
}

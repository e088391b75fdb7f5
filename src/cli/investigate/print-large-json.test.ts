import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPieces } from './print-large-json.js';

test.each(['', '  '])('the pieces join into what JSON.stringify gives, with the indent "%s"', (indent) => {
  fc.assert(
    fc.property(fc.jsonValue(), (data) => {
      const value = { absent: undefined, data, list: [undefined, data] };
      expect([...jsonPieces(value, indent, indent && '\n')].join('')).toBe(JSON.stringify(value, null, indent));
    }),
    { seed: 1 },
  );
});

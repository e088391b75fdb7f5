import { data } from './data.js';
import { grammar } from './grammar.js';
import { harm } from './harm.js';
import { honesty } from './honesty.js';
import { reach } from './reach.js';
import { safety } from './safety.js';

export const english = { ...grammar, ...safety, ...honesty, ...data, ...harm, ...reach };

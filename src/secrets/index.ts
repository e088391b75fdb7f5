export { isSecretValueFor } from './assignments.js';
export { findSecrets } from './find.js';
export { maskDeep, maskSecrets } from './mask.js';
export type { Secret } from './secret.js';

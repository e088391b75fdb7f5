// The library. Everything exported here is a promise to its users, so add to it on purpose.
export { BollardError, type ErrorDetails } from './core/errors.js';

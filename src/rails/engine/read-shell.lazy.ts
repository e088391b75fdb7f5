export { readArguments, readCode } from '../../shell/index.js';

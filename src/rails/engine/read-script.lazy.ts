export { readScript } from '../../script/index.js';

import { createProgram } from './program.js';
import { runProgram } from './run.js';

runProgram(createProgram);

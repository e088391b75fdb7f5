import { kubeBinaries, startControlPlane as startIn } from '../../scripts/control-plane.js';
import { scratchFolder } from './files.js';
import { findProgram } from './programs.js';

export { RBAC_PATH } from '../../scripts/control-plane.js';

/** For `describeWith`. */
export const controlPlaneNeeds = { 'the Kubernetes binaries': kubeBinaries, openssl: findProgram('openssl') };

/** A real control plane in a scratch folder. scripts/control-plane.js describes the options and the result. */
export const startControlPlane = (options = {}) => startIn(scratchFolder(), options);

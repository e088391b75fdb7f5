import { BollardError, toBollardError } from '../../core/errors.js';
import { listFiles } from '../../core/list-files.js';
import { readInput } from '../../core/read-file.js';
import { MAX_OBJECTS_FILE_BYTES } from '../cluster/limits.js';
import { MANIFEST_FILE, readManifests, type Manifests } from '../cluster/manifests.js';

/** Reads files, folders and `-`. What cannot be read is among the errors of the result. */
export async function readManifestFiles(paths: readonly string[], namespace: string): Promise<Manifests[]> {
  const found: Manifests[] = [];
  for (const path of paths) {
    try {
      const files = listFiles(path, (name) => MANIFEST_FILE.test(name));
      if (files.length === 0)
        throw new BollardError('this folder has no YAML or JSON files', { file: path, advice: 'Check the path.' });
      for (const file of files) found.push(await readFile(file, namespace));
    } catch (error) {
      found.push(failure(error, path));
    }
  }
  return found;
}

async function readFile(file: string, namespace: string): Promise<Manifests> {
  try {
    return readManifests(await readInput(file, MAX_OBJECTS_FILE_BYTES), file === '-' ? 'stdin' : file, namespace);
  } catch (error) {
    return failure(error, file);
  }
}

function failure(error: unknown, file: string): Manifests {
  return { objects: [], count: 0, errors: [toBollardError(error, file)] };
}

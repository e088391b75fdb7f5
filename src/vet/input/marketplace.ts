import { decodeText } from '../../core/decode.js';
import { LIMITS } from '../limits.js';
import { listingsOf, parseManifest } from '../read/plugin.js';
import type { Discovery } from './discover.js';
import { entriesOf } from './target.js';

/** Adds the remote plugins of each marketplace found so far. A marketplace that comes with them is not followed. */
export async function fetchListedPlugins(discovery: Discovery): Promise<void> {
  for (const marketplace of discovery.targets.filter(({ kind }) => kind === 'marketplace')) {
    const manifest = entriesOf({ ...marketplace, alone: true }).get(marketplace.mainFile);
    if (manifest?.kind !== 'file' || manifest.size > LIMITS.sourceBytes) continue;
    marketplace.fetched = [];
    for (const { name, remote } of listingsOf(parseManifest(decodeText(manifest.read())))) {
      if (remote && (await discovery.addPlugin(remote))) marketplace.fetched.push(name);
    }
  }
}

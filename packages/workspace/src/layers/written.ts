import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { ancestorsOf } from '@anabranch/trees'
import { replaceFile } from '../disk/entries.ts'
import { layered } from './layered.ts'
import type { StackedLayer } from './stacks.ts'

export interface UntrackedWrite {
  readonly path: string
  readonly bytes: Uint8Array
  readonly executable: boolean
}

/** Makes a layer at `root` that adds one file to other layers. */
export async function layerWith(
  { path, bytes, executable }: UntrackedWrite,
  { layers }: { readonly layers: readonly StackedLayer[] },
  root: string,
): Promise<StackedLayer> {
  await replaceFile(root, path, bytes, executable)
  // The topmost layer decides a directory's mode, and a database refuses a data folder that others can read.
  const beneath = layered(layers)
  for (const directory of ancestorsOf(path)) {
    const stats = beneath.find(directory)?.stats
    if (stats?.isDirectory()) chmodSync(join(root, directory), stats.mode | 0o700)
  }
  return { root, opaque: [], flat: false }
}

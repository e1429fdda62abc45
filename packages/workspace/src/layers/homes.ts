// A branch's /tmp and home folder are the directories `tmp` and `home` of a stack that has no tree.

import type { Files, RunId } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { FIRST_ORIGIN } from '../project/origin.ts'
import { addLayer } from './add-layer.ts'
import type { Changes, Layer } from './layered.ts'
import { loadStack, type Stack } from './stacks.ts'

export const EMPTY_HOME: Stack = { name: '', origin: FIRST_ORIGIN, tree: EMPTY_TREE, layers: [] }

/** Without a sandbox `$TMPDIR` is a symlink here, since the path of a socket in it must be short. */
export const temporaryAliasOf = (name: string) => `/tmp/anabranch-tmp-${name}`

export interface Homes {
  /** Null if its layers are gone, or are another runner's. */
  load(run: RunId, files: Files): Stack | null
  /** See `addLayer`. */
  add(
    scope: Scope,
    stack: Stack,
    write: (root: string) => Promise<Layer>,
  ): Promise<{ stack: Stack; files: Files }>
}

/** `whiteouts` is for stacks that get mounted. */
export function homeStacks(
  context: Context,
  runner: string,
  whiteouts?: () => (path: string) => Promise<void>,
): Homes {
  return {
    load(run, { layers }) {
      if (layers === null) return EMPTY_HOME
      const [, kind, name] = /^(\w+):([\w-]+)$/.exec(layers) ?? []
      return kind === runner && name ? loadStack(context, run, name) : null
    },
    async add(scope, { layers }, write) {
      const stack = await addLayer(context, scope, { ...EMPTY_HOME, layers }, write, whiteouts?.())
      return { stack, files: { tree: EMPTY_TREE, layers: `${runner}:${stack.name}` } }
    },
  }
}

/** Whether changes are no more than a sandbox makes for itself: mount points, links, and settings dated zero. */
export const isOnlyScaffolding = ({ changed, removed }: Changes, scaffolding: ReadonlySet<string>) =>
  removed.length === 0 &&
  [...changed].every(
    ([path, { stats }]) =>
      scaffolding.has(path) && (!stats.isFile() || stats.size === 0 || stats.mtimeMs === 0),
  )

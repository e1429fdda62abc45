// A branch's /tmp and home folder are the directories `tmp` and `home` of a stack that has no tree.

import { join } from 'node:path'
import type { Files, RunId } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import { type Context, newScratchFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { removeAll } from '../disk/entries.ts'
import { FIRST_ORIGIN } from '../project/origin.ts'
import { flattenIfLong } from './flatten.ts'
import type { Changes } from './layered.ts'
import { loadStack, newStackName, type Stack, type StackedLayer, saveStack, syncLayer } from './stacks.ts'

export const EMPTY_HOME: Stack = { name: '', origin: FIRST_ORIGIN, tree: EMPTY_TREE, layers: [] }

/** Without a sandbox `$TMPDIR` is a symlink here, since the path of a socket in it must be short. */
export const temporaryAliasOf = (name: string) => `/tmp/anabranch-tmp-${name}`

export interface Homes {
  /** Null if its layers are gone, or are another runner's. */
  load(run: RunId, files: Files): Stack | null
  /** Saves a stack with one more layer, which `write` makes at the given root or has elsewhere in the scratch folder. */
  add(
    scope: Scope,
    stack: Stack,
    write: (root: string) => Promise<StackedLayer>,
  ): Promise<{ stack: Stack; files: Files }>
}

/** `whiteouts` is for stacks that get mounted, which are also made durable. */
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
    async add(scope, { layers: beneath }, write) {
      const folder = newScratchFolder(context)
      try {
        const top = await write(join(folder, 'top'))
        const layers = await flattenIfLong([...beneath, top], join(folder, 'flat'), whiteouts?.())
        if (whiteouts) await syncLayer((layers.at(-1) ?? top).root)
        const name = newStackName(scope)
        const stack = await saveStack(context, scope.run, { ...EMPTY_HOME, name, layers })
        return { stack, files: { tree: EMPTY_TREE, layers: `${runner}:${name}` } }
      } finally {
        await removeAll(folder)
      }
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

// Earlier versions kept one changing copy of the untracked files for each branch, which steps name as
// `directory:HOLDING:RANDOM`. None is made now, and each becomes a stack when it is first needed.

import { mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, RunId } from '@anabranch/core'
import { ancestorsOf, EMPTY_TREE, parentOf } from '@anabranch/trees'
import { type Context, runFolder, withScratchFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { copyEntries, listEntries } from '../disk/copy-entries.ts'
import {
  directoryMaker,
  isFileAt,
  jsonAt,
  namesIn,
  openParents,
  removeAll,
  statOf,
  unlock,
} from '../disk/entries.ts'
import { projectPaths } from '../layers/runner.ts'
import { type Stack, saveStack } from '../layers/stacks.ts'
import { aliasOf, checkoutsFolder } from './checkouts.ts'
import { repoint } from './repoint.ts'

interface Holding {
  readonly origin: string
  readonly paths: readonly string[]
  /** The tree that they were last beside. */
  readonly tree: Hash
  /** The folders that absolute paths in them name, or null for the project's own. */
  readonly pointsAt: readonly string[] | null
}

export const holdingsFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'holdings')

const parkedAt = (folder: string) => join(folder, 'files')

const loadHolding = (folder: string) => jsonAt<Holding>(join(folder, 'holding.json'))

/** Turns a holding into the stack of the same name. It stays whole until the stack is saved. */
export async function convertHolding(context: Context, scope: Scope, name: string): Promise<Stack | null> {
  const folder = join(holdingsFolder(context, scope.run), name)
  const holding = loadHolding(folder)
  if (!holding) return null
  const { origin, paths, tree, pointsAt } = holding
  return withScratchFolder(context, async (root) => {
    const { entries } = await listEntries(parkedAt(folder), paths, { unlock: true })
    for (const [path, entry] of entries) {
      // A file with other links may be shared with a package manager's store.
      if (entry.stats.isFile() && entry.stats.nlink === 1)
        entries.set(path, { ...entry, linkTo: entry.place })
    }
    await copyEntries(entries, root)
    if (pointsAt) await repoint(root, namesIn(root), { from: pointsAt, to: projectPaths(scope)[0] })
    const layers = [{ root, opaque: [], flat: true }]
    const stack = await saveStack(context, scope.run, {
      name,
      origin,
      tree: EMPTY_TREE,
      builtFrom: tree,
      layers,
    })
    await removeAll(folder)
    return stack
  })
}

/** Moves paths between two directories. Where both have a file, the target's stays. */
async function movePaths(from: string, to: string, paths: readonly string[]) {
  mkdirSync(to, { recursive: true })
  const makeDirectory = directoryMaker(to)
  const pending = [...paths]
  for (const path of pending) {
    await pace()
    const source = openParents(from, path) ? statOf(join(from, path)) : null
    const blocked = ancestorsOf(path).some((directory) => isFileAt(join(to, directory)))
    if (!source || blocked) continue
    const existing = statOf(join(to, path))
    if (existing?.isDirectory() && source.isDirectory()) {
      for (const name of namesIn(join(from, path))) pending.push(`${path}/${name}`)
    } else if (!existing) {
      makeDirectory(parentOf(path))
      unlock(join(from, path), source)
      renameSync(join(from, path), join(to, path))
    }
  }
}

/** Returns the checkouts that a killed process left, to be removed. A holding that was in one is first put back. */
export async function recoverCheckouts(context: Context): Promise<string[]> {
  const folders = namesIn(checkoutsFolder(context)).map((name) => join(checkoutsFolder(context), name))
  for (const folder of folders) {
    const file = join(folder, 'tenant.json')
    const tenancy = jsonAt<{ holding: string; root: string }>(file)
    const holding = tenancy && loadHolding(tenancy.holding)
    if (tenancy && holding) await movePaths(tenancy.root, parkedAt(tenancy.holding), holding.paths)
    await removeAll(file)
  }
  return folders.flatMap((folder) => [aliasOf(folder), folder])
}

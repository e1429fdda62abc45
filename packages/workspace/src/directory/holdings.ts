import { mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, RunId } from '@anabranch/core'
import { asFileName, type Context, runFolder } from '../context.ts'
import {
  directoryMaker,
  jsonAt,
  namesIn,
  openParents,
  removeAll,
  removeEmptyParents,
  statOf,
  unlock,
  writeJson,
} from '../disk/entries.ts'
import { pace } from '../disk/pace.ts'
import { ancestorsOf, parentOf } from '../disk/paths.ts'
import type { Scope } from '../workspace.ts'
import { aliasOf, checkoutsFolder } from './checkouts.ts'

/**
 * One branch's untracked files. They are in its checkout while it has one, and otherwise parked
 * under the run. Moving them is a rename for each topmost path, whatever their size.
 */
export interface Holding {
  /** The origin that they were first taken from. */
  readonly origin: string
  readonly paths: readonly string[]
  /** The tree that they were last beside, and so may have been built from. */
  readonly tree: Hash
  /** The folders that absolute paths in them name, or null for the project's own. */
  readonly pointsAt: readonly string[] | null
}

export const holdingsFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'holdings')

export const parkedAt = (folder: string) => join(folder, 'files')

export const loadHolding = (folder: string) => jsonAt<Holding>(join(folder, 'holding.json'))

export const saveHolding = (folder: string, holding: Holding) =>
  writeJson(join(folder, 'holding.json'), holding)

/** A holding is a whole copy of the ignored files, too large to leave for a collection as a layer is. */
export async function removeHoldings(context: Context, { run, branch }: Scope) {
  const folder = holdingsFolder(context, run)
  for (const name of namesIn(folder)) {
    if (name.startsWith(`${asFileName(branch)}-`)) await removeAll(join(folder, name))
  }
}

/** Moves paths between two directories. What the target has already stays, and its rival stays behind. */
export async function movePaths(from: string, to: string, paths: readonly string[]) {
  mkdirSync(to, { recursive: true })
  const makeDirectory = directoryMaker(to)
  const pending = [...paths]
  for (const path of pending) {
    await pace()
    const source = openParents(from, path) ? statOf(join(from, path)) : null
    const blocked = ancestorsOf(path).some(
      (directory) => statOf(join(to, directory))?.isDirectory() === false,
    )
    if (!source || blocked) continue
    const rival = statOf(join(to, path))
    if (rival?.isDirectory() && source.isDirectory()) {
      for (const name of namesIn(join(from, path))) pending.push(`${path}/${name}`)
    } else if (!rival) {
      makeDirectory(parentOf(path))
      unlock(join(from, path), source)
      renameSync(join(from, path), join(to, path))
      removeEmptyParents(from, path)
    }
  }
}

interface Tenancy {
  readonly holding: string
  readonly root: string
}

const tenancyFile = (checkoutFolder: string) => join(checkoutFolder, 'tenant.json')

/** Notes whose files a checkout holds, so that they can be saved after a crash. */
export const markTenant = (checkoutFolder: string, tenancy: Tenancy) =>
  writeJson(tenancyFile(checkoutFolder), tenancy)

export const clearTenant = (checkoutFolder: string) => removeAll(tenancyFile(checkoutFolder))

/** Parks the untracked files in the checkouts of a process that was killed. Returns what is then left to remove. */
export async function recoverCheckouts(context: Context): Promise<string[]> {
  const folders = namesIn(checkoutsFolder(context)).map((name) => join(checkoutsFolder(context), name))
  for (const folder of folders) {
    const tenancy = jsonAt<Tenancy>(tenancyFile(folder))
    const holding = tenancy && loadHolding(tenancy.holding)
    if (tenancy && holding) await movePaths(tenancy.root, parkedAt(tenancy.holding), holding.paths)
    await clearTenant(folder)
  }
  return folders.flatMap((folder) => [aliasOf(folder), folder])
}

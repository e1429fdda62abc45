// The runs of a project share its largest layers. Each is a folder that never changes, and that stays while a run claims it.

import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { RunId } from '@anabranch/core'
import { hashBytes } from '@anabranch/trees'
import { type Context, newScratchFolder, runFolder, withScratchFolder } from '../api/context.ts'
import type { RunFolders } from '../api/types.ts'
import { jsonAt, namesIn, removeAll, removeFrom, statOf, writeJson } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'

export interface SharedLayer<About> {
  readonly name: string
  readonly root: string
  readonly about: About
}

/** Layers of one series can stand in for each other, with a small layer above. */
export const seriesOf = (kind: 'tree' | 'ignored' | 'objects', project: string) =>
  `${kind}-${hashBytes(project).slice(0, 16)}`

const sharedFolder = ({ root }: Context, name = '') => join(root, 'shared', name)
const claimsFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'shared')

export const sharedRoot = (context: Context, name: string) => join(sharedFolder(context, name), 'files')

export const claimsOf = (context: Context, run: RunId) => namesIn(claimsFolder(context, run))

export function loadShared<About>(context: Context, name: string): SharedLayer<About> | null {
  const about = jsonAt<About>(join(sharedFolder(context, name), 'about.json'))
  return about && { name, about, root: sharedRoot(context, name) }
}

export function newestShared<About>(context: Context, series: string): SharedLayer<About> | null {
  const names = namesIn(sharedFolder(context)).filter((name) => name.startsWith(series))
  const newest = names.sort().at(-1)
  return newest === undefined ? null : loadShared(context, newest)
}

/** False if the layer has gone since it was found. */
export function claimShared(context: Context, run: RunId, name: string): boolean {
  if (!statOf(sharedRoot(context, name))) return false
  mkdirSync(claimsFolder(context, run), { recursive: true })
  writeFileSync(join(claimsFolder(context, run), name), '')
  return true
}

/** Adds a layer, which `write` makes at the given root, and claims it. Returns its name. */
export async function addShared(
  context: Context,
  run: RunId,
  { series, about }: { series: string; about: object },
  write: (root: string) => Promise<void>,
): Promise<string> {
  return withScratchFolder(context, async (draft) => {
    mkdirSync(join(draft, 'files'))
    await write(join(draft, 'files'))
    writeJson(join(draft, 'about.json'), about)
    const name = `${series}-${Date.now()}-${randomName()}`
    mkdirSync(sharedFolder(context), { recursive: true })
    renameSync(draft, sharedFolder(context, name))
    claimShared(context, run, name)
    return name
  })
}

function countClaims({ root }: Context): Map<string, number> {
  const counts = new Map<string, number>()
  for (const run of namesIn(join(root, 'runs')))
    for (const name of namesIn(join(root, 'runs', run, 'shared')))
      counts.set(name, (counts.get(name) ?? 0) + 1)
  return counts
}

export function foldersOfRuns(context: Context, runs: readonly RunId[]): RunFolders[] {
  const counts = countClaims(context)
  return runs.map((run) => {
    const claimed = (alone: boolean) =>
      claimsOf(context, run).flatMap((name) =>
        (counts.get(name) === 1) === alone ? sharedFolder(context, name) : [],
      )
    return { own: [runFolder(context, run), ...claimed(true)], shared: claimed(false) }
  })
}

/** Gives up a run's claims but for those on the layers at `roots`, and removes what nobody claims any more. */
export async function collectShared(context: Context, run: RunId, roots: ReadonlySet<string>) {
  await removeFrom(claimsFolder(context, run), (name) => !roots.has(sharedRoot(context, name)))
  // No await until they are out of the way, or another run could claim one meanwhile.
  const claimed = countClaims(context)
  const unclaimed = namesIn(sharedFolder(context)).filter((name) => !claimed.has(name))
  if (unclaimed.length === 0) return
  const trash = newScratchFolder(context)
  for (const name of unclaimed) renameSync(sharedFolder(context, name), join(trash, name))
  await removeAll(trash)
}

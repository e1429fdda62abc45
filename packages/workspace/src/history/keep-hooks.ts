import { copyFileSync, mkdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Notice } from '@anabranch/core'
import { ancestorsOf, hashBytes } from '@anabranch/trees'
import { removeAll, statOf } from '../disk/entries.ts'
import { type UntrackedFiles, untrackedIn } from '../project/untracked.ts'
import { placeIn } from './repository.ts'

/** What each file and symlink in a repository's `hooks` and `info` holds, by its path there. */
export type Hooks = Readonly<Record<string, string>>

export async function readHooks(files: UntrackedFiles, repository: string): Promise<Hooks> {
  const found: Record<string, string> = {}
  const pending = ['hooks', 'info']
  for (const path of pending) {
    await pace()
    // `git gc` writes this one.
    const entry = path === 'info/refs' ? null : placeIn(files, `${repository}/${path}`)
    if (entry?.stats.isDirectory())
      pending.push(...files.list(`${repository}/${path}`).map((name) => `${path}/${name}`))
    else if (entry?.stats.isSymbolicLink()) found[path] = `link ${readlinkSync(entry.place)}`
    else if (entry?.stats.isFile())
      found[path] = `${entry.stats.mode & 0o100} ${hashBytes(readFileSync(entry.place))}`
  }
  return found
}

/** Those of the copy of `repository` that is at `place`. */
export const hooksAt = (place: string, repository: string) =>
  readHooks(
    untrackedIn([{ root: place.slice(0, -repository.length - 1), paths: [repository] }], ''),
    repository,
  )

/** Gives the new copy at `target` the branch's changes to hooks and `info`, where the folder has made none. */
export async function keepHooks(files: UntrackedFiles, repository: string, target: string, seen: Hooks) {
  const [own, fresh] = [await readHooks(files, repository), await hooksAt(target, repository)]
  const lost: Notice[] = []
  // What is gone comes first, since a folder may have taken its place.
  const paths = [...Object.keys(seen).filter((path) => !(path in own)), ...Object.keys(own)]
  for (const path of paths) {
    if (own[path] === seen[path] || own[path] === fresh[path]) continue
    const place = join(target, path)
    // A symlink above it would lead out of the copy, to the user's own hooks.
    const isInside = ancestorsOf(path).every((above) => statOf(join(target, above))?.isDirectory() ?? true)
    const isCovered = Object.keys(fresh).some(
      (other) => other.startsWith(`${path}/`) && fresh[other] !== seen[other],
    )
    if (fresh[path] !== seen[path] || !isInside || isCovered) {
      const message = `${repository}/${path} changed in the folder too, so the folder's replaces the branch's.`
      lost.push({ code: 'git-file-replaced', message })
      continue
    }
    await removeAll(place)
    const source = path in own ? placeIn(files, `${repository}/${path}`) : null
    if (!source) continue
    mkdirSync(dirname(place), { recursive: true })
    if (source.stats.isSymbolicLink()) symlinkSync(readlinkSync(source.place), place)
    else copyFileSync(source.place, place)
  }
  return { fresh, lost }
}

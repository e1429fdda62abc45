import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash } from '@anabranch/core'
import { below, decodeText, hashBytes } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import { ifVisible, statOf, textAt } from '../disk/entries.ts'
import type { Origin } from '../project/origin.ts'
import { IGNORE_FILE, ignoredBy } from '../snapshot/ignore-rules.ts'
import { isGenerated } from './generated.ts'

/** One version of an ignored file. */
export interface IgnoredFile {
  readonly path: string
  readonly size: number
  /** Null where the file was not read. */
  readonly hash: Hash | null
  /** Null for a binary file too. */
  readonly text: string | null
}

export interface IgnoredListing {
  readonly files: readonly IgnoredFile[]
  /** Directories whose files are not listed: generated ones, and those that came after the limit. */
  readonly unlisted: readonly string[]
}

/** A larger file is known by its path and size alone. */
export const MAX_READ_BYTES = 1_000_000
const MAX_TOTAL_BYTES = 8_000_000
const MAX_ENTRIES = 5000

export function readIgnoredFile(path: string, place: string, size: number): IgnoredFile {
  const bytes = size <= MAX_READ_BYTES ? ifVisible(() => readFileSync(place)) : null
  if (!bytes) return { path, size, hash: null, text: null }
  return { path, size, hash: hashBytes(bytes), text: decodeText(bytes) }
}

/** Reads what an origin's folder ignored, as it is now. Shallow and small files come first, as settings are both. */
export async function listIgnored(
  { objects, home }: Context,
  { folder, tree, rules, untracked }: Pick<Origin, 'folder' | 'tree' | 'rules' | 'untracked'>,
  /** The folder is one layer of several, so a path that it lacks may be a directory in another. */
  isPart = false,
): Promise<IgnoredListing> {
  if (folder === null) return { files: [], unlisted: [] }
  const ownRules = new Set(untracked.filter((path) => basename(path) === IGNORE_FILE))
  const ignores = ignoredBy(objects, tree, rules, (file) =>
    ownRules.has(file) ? textAt(join(folder, file)) : null,
  )
  // Empty directories and oversized files are untracked too.
  const pending = untracked.filter((path) => ignores(path) || ignores(path, true))
  const found: { path: string; size: number }[] = []
  const unlisted: string[] = []
  for (const path of pending) {
    await pace()
    const place = join(folder, path)
    if (place === home || basename(path) === '.git') continue
    const stats = statOf(place)
    if (!stats && isPart) continue
    if (stats?.isDirectory()) {
      const names = isGenerated(path) ? null : ifVisible(() => readdirSync(place))
      if (!names || pending.length + names.length > MAX_ENTRIES) unlisted.push(path)
      else pending.push(...names.map((name) => below(path, name)))
    } else {
      const target = stats?.isSymbolicLink() ? ifVisible(() => statSync(place)) : stats
      found.push({ path, size: target?.isFile() && !isGenerated(path) ? target.size : 0 })
    }
  }
  const files: IgnoredFile[] = []
  let total = 0
  for (const { path, size } of found.sort((a, b) => a.size - b.size)) {
    await pace()
    total += size
    const isRead = size > 0 && total <= MAX_TOTAL_BYTES
    files.push(
      isRead ? readIgnoredFile(path, join(folder, path), size) : { path, size, hash: null, text: null },
    )
  }
  return { files, unlisted }
}

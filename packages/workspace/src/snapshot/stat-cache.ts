import { mkdirSync, type Stats } from 'node:fs'
import { rename, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash } from '@anabranch/core'
import { textAt } from '../disk/entries.ts'

/** A file's stamp tells that it has not changed. A subdirectory's is its hash. */
export interface CachedDirectory {
  readonly hash: Hash
  /** The key of ignore rules that ignore none of its files, where that is known. */
  readonly passes: string | null
  readonly stamps: ReadonlyMap<string, string | null>
}

/** What the last snapshot of a folder found, by directory. */
export type StatCache = ReadonlyMap<string, CachedDirectory>

/** Null for a file so new that a second change could still fall in the same tick of the file system's clock. */
export function stampOf(
  { size, mtimeMs, ctimeMs, ino }: Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>,
  now: number,
): string | null {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20
  if (Math.max(mtimeMs, ctimeMs) + tickMs > now) return null
  return `${size} ${Math.round(mtimeMs * 1000)} ${Math.round(ctimeMs * 1000)} ${ino}`
}

/** When a stamp's file was last written. One too new to have a stamp may have been at any time, and a directory never was. */
export const modifiedAt = (stamp: string | null) =>
  stamp === null ? Number.POSITIVE_INFINITY : Number(stamp.split(' ')[1] ?? 0) / 1000

type Line = [path: string, hash: Hash, passes: string | null, names: string[], stamps: (string | null)[]]

export async function loadStatCache(file: string): Promise<StatCache> {
  const cache = new Map<string, CachedDirectory>()
  try {
    for (const line of textAt(file)?.split('\n') ?? []) {
      await pace()
      const [path, hash, passes, names, stamps] = JSON.parse(line) as Line
      cache.set(path, { hash, passes, stamps: new Map(names.map((name, at) => [name, stamps[at] ?? null])) })
    }
  } catch (error) {
    // It is written without a sync, so a power cut can tear it. The files are then read again.
    if (error instanceof SyntaxError) return new Map()
    throw error
  }
  return cache
}

export async function saveStatCache(file: string, cache: StatCache) {
  const lines: string[] = []
  for (const [path, { hash, passes, stamps }] of cache) {
    await pace()
    lines.push(JSON.stringify([path, hash, passes, [...stamps.keys()], [...stamps.values()]] satisfies Line))
  }
  mkdirSync(dirname(file), { recursive: true })
  await writeFile(`${file}.new`, lines.join('\n'))
  await rename(`${file}.new`, file)
}

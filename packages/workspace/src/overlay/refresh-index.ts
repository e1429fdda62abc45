// Git reads a file again unless its times and inode are those in the index, which a layer's copy never has.
// Agents run `git status` without letting it update the index, so each call would read the whole project.

import { createHash } from 'node:crypto'
import { type BigIntStats, lstatSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash } from '@anabranch/core'
import { below, changedFiles, parentOf } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import { ifPresent, statOf } from '../disk/entries.ts'
import type { Layer } from '../layers/layered.ts'
import type { StoredOrigin } from '../project/origin.ts'
import { withStatCache } from '../project/snapshots.ts'
import { sandboxUser } from '../sandbox/sandbox.ts'
import { idBytesOf, parseIndex } from '../snapshot/index-file.ts'
import { loadStatCache, stampOf } from '../snapshot/stat-cache.ts'

/** Offsets in an entry. A time is seconds and then nanoseconds. */
const FIELDS = { ctime: 0, mtime: 8, ino: 20, uid: 28, gid: 32, size: 36 }

function readStats(index: Buffer, start: number) {
  const at = (offset: number) => index.readUInt32BE(start + offset)
  const timeAt = (offset: number) => at(offset) * 1000 + at(offset + 4) / 1e6
  const { ctime, mtime, ino, size } = FIELDS
  return { ctimeMs: timeAt(ctime), mtimeMs: timeAt(mtime), ino: at(ino), size: at(size) }
}

function writeStats(index: Buffer, start: number, stats: BigIntStats, user: { uid: number; gid: number }) {
  const put = (offset: number, value: number) => index.writeUInt32BE(value >>> 0, start + offset)
  const putTime = (offset: number, nanoseconds: bigint) => {
    put(offset, Number(nanoseconds / 1_000_000_000n))
    put(offset + 4, Number(nanoseconds % 1_000_000_000n))
  }
  putTime(FIELDS.ctime, stats.ctimeNs)
  putTime(FIELDS.mtime, stats.mtimeNs)
  put(FIELDS.ino, Number(stats.ino))
  put(FIELDS.uid, user.uid)
  put(FIELDS.gid, user.gid)
}

/** Gives `find`'s stats to the entries that it vouches for. An index that is split or damaged stays as it is. Returns the file if it was written. */
async function refresh(gitDirectory: string, find: (path: string, stamp: string) => BigIntStats | undefined) {
  const file = join(gitDirectory, 'index')
  const written = statOf(file)
  if (!written?.isFile()) return
  const idBytes = idBytesOf((name) => join(gitDirectory, name))
  const index = readFileSync(file)
  const checksum = () =>
    createHash(idBytes === 32 ? 'sha256' : 'sha1')
      .update(index.subarray(0, -idBytes))
      .digest()
  const parsed = await parseIndex(index, idBytes).catch(() => null)
  // With `index.skipHash`, the checksum is zeros.
  const given = index.subarray(-idBytes)
  if (!parsed || parsed.link || (given.some(Boolean) && !given.equals(checksum()))) return
  const user = sandboxUser()
  for (const [at, start] of parsed.starts.entries()) {
    if (at % 64 === 0) await pace()
    // An entry as new as the index has no stamp: git does not trust it either.
    const stamp = stampOf(readStats(index, start), written.mtimeMs)
    const stats = stamp && find(parsed.paths[at] as string, stamp)
    if (stats) writeStats(index, start, stats, user)
  }
  checksum().copy(given)
  // It is a hard link to the pinned one.
  unlinkSync(file)
  writeFileSync(file, index, { mode: written.mode })
  return file
}

/**
 * Makes the indexes in the layer at `root` know the files of `layers`, which show `tree` and nothing else.
 * Only a file that the user's own index knew as unchanged, when it was recorded, counts as unchanged.
 * Returns the indexes that it wrote.
 */
export async function refreshIndexes(
  context: Context,
  { origin, tree }: { origin: StoredOrigin; tree: Hash },
  layers: readonly Layer[],
  root: string,
): Promise<string[]> {
  if (origin.folder === null || origin.repositories.length === 0) return []
  const cache = await withStatCache(context, origin.folder, loadStatCache)
  const recorded = cache.get('')?.hash
  if (!recorded || !context.objects.has(recorded)) return []
  const changed = new Set((await changedFiles(context.objects, recorded, tree)).map(({ path }) => path))
  const topFirst = layers.toReversed()

  function find(path: string, stamp: string) {
    if (changed.has(path) || cache.get(parentOf(path))?.stamps.get(basename(path)) !== stamp) return
    for (const layer of topFirst) {
      const stats = ifPresent(() =>
        lstatSync(`${layer.root}/${path}`, { bigint: true, throwIfNoEntry: false }),
      )
      if (stats) return stats
    }
  }

  const written: string[] = []
  for (const { path } of origin.repositories) {
    const directory = parentOf(path)
    const prefix = directory === '' ? origin.rules.prefix : ''
    const index = await refresh(join(root, path), (inside, stamp) =>
      inside.startsWith(prefix) ? find(below(directory, inside.slice(prefix.length)), stamp) : undefined,
    )
    if (index) written.push(index)
  }
  return written
}

import { statfsSync } from 'node:fs'
import { AnabranchError } from '@anabranch/core'

/** What the store and the next command need in order to go on. */
const RESERVE = { bytes: 32_000_000, files: 1000 }

export function freeSpace(folder: string) {
  const { bsize, bavail, bfree, ffree } = statfsSync(folder)
  return { bytes: bsize * (process.getuid?.() === 0 ? bfree : bavail), files: ffree }
}

export const isShortOfSpace = (folder: string) => freeSpace(folder).bytes < RESERVE.bytes

export interface SpaceWatch {
  /** Whether the disk has filled up since the watch began. */
  filled(): boolean
  /** Throws if it has. Steps never go away, so one that kept such writes would keep the disk full. */
  check(): void
}

export function watchSpace(folder: string): SpaceWatch {
  const before = freeSpace(folder)
  function filled() {
    const now = freeSpace(folder)
    // A disk that was short of space already still takes small writes.
    return (['bytes', 'files'] as const).some((kind) => now[kind] < Math.min(RESERVE[kind], before[kind] / 2))
  }
  function check() {
    if (!filled()) return
    throw new AnabranchError(
      'disk-full',
      "The data folder's disk filled up during a command, so what the command wrote was thrown away.",
      {
        hint: 'Everything recorded before it is safe. Resume to go on, and first free some space if the command needs it.',
        kind: 'unavailable',
      },
    )
  }
  return { filled, check }
}

import {
  closeSync,
  constants,
  openSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { open } from 'node:fs/promises'
import { deflateRawSync } from 'node:zlib'
import { type Hash, type PreparedObject, systemCode } from '@anabranch/core'
import { type FileEntry, hashBytes, isBinary, openPrepared } from '@anabranch/trees'
import { isAbsent, isDenied } from './entries.ts'
import { namesClash } from './letter-case.ts'
import { type PathSwap, swapPaths } from './path-swap.ts'
import { sparseFile } from './sparse.ts'

// The heavy halves of snapshot and checkout. They run in a worker thread, or in place for a few files.

export interface ReadJob {
  readonly root: string
  readonly files: readonly { path: string; type: FileEntry['type'] }[]
  readonly swap?: PathSwap
}

type ReadFile = { hash: Hash; size: number; encoding: PreparedObject['encoding']; storedSize: number }

/** The stored forms lie end to end in `data`, since one buffer crosses threads much faster than many. */
export interface ReadOutcome {
  readonly files: readonly (ReadFile | 'gone' | 'unreadable')[]
  readonly data: Uint8Array
}

export interface WriteJob {
  readonly root: string
  readonly files: readonly { path: string; type: FileEntry['type']; object: PreparedObject }[]
  readonly swap?: PathSwap
}

const SMALL_BYTES = 128
const SPARSE_BYTES = 128 * 1024
const BECAME_ANOTHER_KIND: unknown[] = ['EISDIR', 'EINVAL']

const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK

/** A file's bytes, a piece at a time, and never through a symlink. */
export async function* streamFile(path: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const handle = await open(path, READ_FLAGS)
  for await (const piece of handle.createReadStream({ highWaterMark: 256 * 1024 })) {
    signal?.throwIfAborted()
    yield piece
  }
}

/** What a failure to read a file says about it. Any other error is thrown again. */
export function readFailure(error: unknown): 'gone' | 'unreadable' {
  if (isAbsent(error) || BECAME_ANOTHER_KIND.includes(systemCode(error))) return 'gone'
  if (isDenied(error) || systemCode(error) === 'EIO') return 'unreadable'
  throw error
}

function readBytes(path: string, type: FileEntry['type']): Buffer {
  if (type === 'symlink') return readlinkSync(path, 'buffer')
  const descriptor = openSync(path, READ_FLAGS)
  try {
    return readFileSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

export function readFiles({ root, files, swap }: ReadJob): ReadOutcome {
  const parts: Uint8Array[] = []
  const outcomes = files.map(({ path, type }) => {
    let bytes: Uint8Array
    try {
      bytes = readBytes(`${root}/${path}`, type)
    } catch (error) {
      return readFailure(error)
    }
    if (swap && !isBinary(bytes)) bytes = swapPaths(bytes, swap)
    const deflated = bytes.length > SMALL_BYTES ? deflateRawSync(bytes, { level: 1 }) : bytes
    const stored = deflated.length < bytes.length ? deflated : bytes
    parts.push(stored)
    const encoding = stored === bytes ? 'raw' : 'deflate'
    return { hash: hashBytes(bytes), size: bytes.length, encoding, storedSize: stored.length } as const
  })
  return { files: outcomes, data: Buffer.concat(parts) }
}

export const newFileOptions = (type: FileEntry['type']) => ({
  flag: 'wx',
  mode: type === 'executable' ? 0o777 : 0o666,
})

export const writeFailure = (path: string, error: unknown) =>
  systemCode(error) === 'EEXIST'
    ? namesClash(path, 'Undo the merge that brought it, or fork from a step that has only one of them.')
    : error

/** Nothing may be at the paths yet, so no write goes through a symlink. */
export function writeFiles({ root, files, swap }: WriteJob) {
  for (const { path, type, object } of files) {
    const bytes = openPrepared(object)
    const target = `${root}/${path}`
    try {
      if (type === 'symlink') symlinkSync(Buffer.from(swap ? swapPaths(bytes, swap) : bytes), target)
      else if (bytes.length < SPARSE_BYTES) writeFileSync(target, bytes, newFileOptions(type))
      else {
        const file = sparseFile(target, newFileOptions(type))
        try {
          file.write(bytes)
        } finally {
          file.close()
        }
      }
    } catch (error) {
      throw writeFailure(path, error)
    }
  }
}

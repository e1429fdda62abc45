import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs'

const ZEROS = Buffer.alloc(64 * 1024)

/** A new file in which runs of zeros are holes, so that a disk image takes no more room than its source. */
export function sparseFile(path: string, { flag, mode }: { flag: string; mode: number }) {
  const descriptor = openSync(path, flag, mode)
  let size = 0
  return {
    write(bytes: Uint8Array) {
      for (let at = 0; at < bytes.length; ) {
        const block = bytes.subarray(at, at + ZEROS.length)
        const isHole = ZEROS.compare(block, 0, block.length, 0, block.length) === 0
        at += isHole ? block.length : writeSync(descriptor, block, 0, block.length, size + at)
      }
      size += bytes.length
    },
    close() {
      try {
        ftruncateSync(descriptor, size)
      } finally {
        closeSync(descriptor)
      }
    },
  }
}

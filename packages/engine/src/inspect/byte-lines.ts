import type { Hash, ObjectStore } from '@anabranch/core'

/** A file's lines, with their endings. Latin-1 keeps every byte, whatever the file's encoding. */
export const byteLines = (objects: ObjectStore, { hash }: { hash: Hash }) =>
  Buffer.from(objects.read(hash))
    .toString('latin1')
    .split(/(?<=\n)/)

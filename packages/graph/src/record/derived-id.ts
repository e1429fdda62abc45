import { hash } from 'node:crypto'
import { idFromBytes } from '@anabranch/core'

/** An id like any other, but the same whenever `seed` is. This is how a second import knows what it has. */
export const derivedId = <Id extends string>(kind: 's' | 'b', seed: string) =>
  idFromBytes(kind, hash('sha256', seed, 'buffer')) as Id

import { createHash } from 'node:crypto'

const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'

/** An id like any other, but the same whenever `seed` is. This is how a second import knows what it has. */
export function derivedId<Id extends string>(kind: 's' | 'b', seed: string): Id {
  let id: string = kind
  for (const byte of createHash('sha256').update(seed).digest().subarray(0, 11)) id += ALPHABET[byte % 32]
  return id as Id
}

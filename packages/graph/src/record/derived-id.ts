import { hash } from 'node:crypto'

const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'

/** An id like any other, but the same whenever `seed` is. This is how a second import knows what it has. */
export function derivedId<Id extends string>(kind: 's' | 'b', seed: string): Id {
  const digest = hash('sha256', seed, 'binary')
  let id: string = kind
  for (let at = 0; at < 11; at++) id += ALPHABET[digest.charCodeAt(at) % 32]
  return id as Id
}

import { createHash } from 'node:crypto'

export function digest(...parts: readonly (string | number)[]): string {
  const hash = createHash('sha1')
  for (const part of parts) hash.update(`${part}\0`)
  return hash.digest('hex').slice(0, 24)
}

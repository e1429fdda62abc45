import { randomBytes } from 'node:crypto'

/** What is left of an absolute `path` under `root`: '' for the root itself, and null for a path outside it. */
export function pathUnder(root: string, path: string): string | null {
  if (path === root) return ''
  const prefix = root.endsWith('/') ? root : `${root}/`
  return path.startsWith(prefix) ? path.slice(prefix.length) : null
}

export const isWithin = (root: string, path: string) => pathUnder(root, path) !== null

export const randomName = () => randomBytes(6).toString('hex')

import { randomBytes } from 'node:crypto'

/** Joins paths of a tree, whose root is ''. */
export const below = (directory: string, name: string) => (directory === '' ? name : `${directory}/${name}`)

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0))

/** The directories above a path of a tree, nearest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = []
  for (let at = parentOf(path); at !== ''; at = parentOf(at)) ancestors.push(at)
  return ancestors
}

/** What is left of an absolute `path` under `root`: '' for the root itself, and null for a path outside it. */
export function pathUnder(root: string, path: string): string | null {
  if (path === root) return ''
  const prefix = root.endsWith('/') ? root : `${root}/`
  return path.startsWith(prefix) ? path.slice(prefix.length) : null
}

export const isWithin = (root: string, path: string) => pathUnder(root, path) !== null

export const randomName = () => randomBytes(6).toString('hex')

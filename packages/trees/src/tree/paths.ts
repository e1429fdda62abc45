/** Joins paths of a tree, whose root is ''. */
export const below = (directory: string, name: string) => (directory === '' ? name : `${directory}/${name}`)

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0))

/** The directories above a path of a tree, nearest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = []
  for (let at = parentOf(path); at !== ''; at = parentOf(at)) ancestors.push(at)
  return ancestors
}

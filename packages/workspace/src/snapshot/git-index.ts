import { ancestorsOf, below } from '../disk/paths.ts'

/** Git is asked while the walk goes on, and awaited only when an ignored path is met. */
export function gitIndex(indexed?: (directory: string) => Promise<string[]>) {
  const paths = new Set<string>()
  let loaded: Promise<unknown> = Promise.resolve()
  return {
    load(directory: string) {
      const loading = indexed?.(directory).then((files) => {
        for (const file of files) {
          const path = below(directory, file)
          for (const part of [path, ...ancestorsOf(path)]) paths.add(part)
        }
      })
      loaded = Promise.all([loaded, loading])
    },
    has: (path: string) => loaded.then(() => paths.has(path)),
  }
}

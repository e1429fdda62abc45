/** A path as its folder, with the last slash, and its file name. */
export function splitPath(path: string): [folder: string, name: string] {
  const cut = path.lastIndexOf('/', path.length - 2) + 1
  return [path.slice(0, cut), path.slice(cut)]
}

/** Drops whole folders from the middle until the path has at most `room` characters. The file name always stays. */
export function shortenPath(path: string, room: number): string {
  if (path.length <= room) return path
  const [folder, name] = splitPath(path)
  const folders = folder.split('/').slice(0, -1)
  const from = (index: number) => ['…', ...folders.slice(index), name].join('/')
  const choices = folders.map((_, index) => from(index + 1))
  const withFirst = choices.slice(1, -1).map((tail) => `${folders[0]}/${tail}`)
  return [...withFirst, ...choices].find((choice) => choice.length <= room) ?? name
}

/** The deepest folder that holds all of the paths, without its last slash. */
export function commonFolder(paths: readonly string[]): string {
  let folder = splitPath(paths[0] ?? '')[0]
  for (const path of paths)
    while (!path.startsWith(folder)) folder = folder === '/' ? '' : splitPath(folder)[0]
  return folder.slice(0, -1)
}

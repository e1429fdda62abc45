import picomatch from 'picomatch'

/** As in .gitignore, a glob with no slash before its end matches at any depth, and a directory covers what it holds. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((given) => {
    const glob = given.replace(/\/+$/, '')
    const anchored = glob.includes('/') ? glob.replace(/^\.?\/+/, '') : `**/${glob}`
    return [anchored, `${anchored}/**`]
  })
  // Some file systems ignore case, so another spelling must not get round a glob.
  const matches = picomatch(patterns, { dot: true, nocase: true })
  return (path) => matches(path)
}

import type { Hash, ObjectReader } from '@anabranch/core'
import { ancestorsOf, below, entryAt, hashBytes } from '@anabranch/trees'
import ignore, { type Ignore } from 'ignore'

/** The rules that reach a project from outside it: git's excludes, and `.gitignore` files above it. */
export interface OuterRules {
  /** The project's path in its repository, with a final slash; '' where it is the root. */
  readonly prefix: string
  readonly ignoreCase: boolean
  /** Weakest first. A `directory` is relative to the repository's root, with a final slash. */
  readonly sources: readonly { directory: string; text: string }[]
}

export const NO_OUTER_RULES: OuterRules = { prefix: '', ignoreCase: false, sources: [] }

export const IGNORE_FILE = '.gitignore'

export interface IgnoreRules {
  /** Equal for equal rules. */
  readonly key: string
  ignores(path: string, isDirectory: boolean): boolean
  /** These rules, and then those of a directory's own `.gitignore`. */
  with(directory: string, text: string): IgnoreRules
}

/**
 * Git matches bytes, so `?` does not match "é". Each gets a private character, which is never taken for a space.
 * So does a line break, as in the `Icon\r` that macOS leaves in a folder.
 */
const bytewise = (text: string) =>
  text.replace(/[\P{ASCII}\r\n]+/gu, (run) =>
    Array.from(Buffer.from(run), (byte) => String.fromCharCode(0xe000 + byte)).join(''),
  )

/** Rewrites a directory's patterns to hold from the root, so that one matcher weighs them all as git does. */
function rootedPatterns(directory: string, text: string): string[] {
  const lines = `${text.replace(/^\uFEFF/, '')}\n`.split(/\r?\n/).map(bytewise)
  if (directory === '') return lines
  const root = `/${bytewise(directory).replace(/[\\*?[]/g, '\\$&')}`
  return lines.flatMap((line) => {
    const sign = line.startsWith('!') ? '!' : ''
    const pattern = line.slice(sign.length)
    if (line.startsWith('#') || /^\/?\s*$/.test(pattern)) return []
    const anchored = pattern.trimEnd().slice(0, -1).includes('/')
    return [sign + root + (anchored ? pattern.replace(/^\//, '') : `**/${pattern}`)]
  })
}

export function ignoreRules({ prefix, ignoreCase, sources }: OuterRules): IgnoreRules {
  const empty = () => ignore({ ignoreCase, allowRelativePaths: true })
  const rules = (source: unknown, matcher: Ignore | null): IgnoreRules => {
    const key = hashBytes(JSON.stringify(source)).slice(0, 16)
    return {
      key,
      ignores: (path, isDirectory) =>
        matcher?.ignores(bytewise(prefix + path) + (isDirectory ? '/' : '')) ?? false,
      with: (directory, text) =>
        rules(
          [key, directory, text],
          empty()
            .add(matcher ?? [])
            .add(rootedPatterns(directory === '' ? prefix : `${prefix}${directory}/`, text)),
        ),
    }
  }
  const patterns = sources.flatMap(({ directory, text }) => rootedPatterns(directory, text))
  return rules(
    [prefix, ignoreCase, sources],
    patterns.some((line) => /^[^#]/.test(line)) ? empty().add(patterns) : null,
  )
}

/** Tells whether a tree's rules ignore a path. `otherRules` reads an ignore file that the tree lacks. */
export function ignoredBy(
  objects: ObjectReader,
  tree: Hash,
  outer: OuterRules,
  otherRules: (file: string) => string | null = () => null,
): (path: string, isDirectory?: boolean) => boolean {
  const known = new Map<string, IgnoreRules>()
  return (path, isDirectory = false) => {
    let rules = ignoreRules(outer)
    for (const directory of ['', ...ancestorsOf(path).reverse()]) {
      if (!known.has(directory)) {
        const file = below(directory, IGNORE_FILE)
        const entry = entryAt(objects, tree, file)
        const isFile = entry?.type === 'file' || entry?.type === 'executable'
        const text = isFile ? Buffer.from(objects.read(entry.hash)).toString() : otherRules(file)
        known.set(directory, text === null ? rules : rules.with(directory, text))
      }
      rules = known.get(directory) as IgnoreRules
    }
    return rules.ignores(path, isDirectory)
  }
}

// Real text to measure on: this checkout's dependencies, which the lock file keeps the same everywhere.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const PACKAGES = fileURLToPath(new URL('../../../../node_modules/.pnpm', import.meta.url))

const SLICES_PER_FILE = 8
const MINIFIED_LINE = 400

export function* filesUnder(root: string, prefix = ''): Generator<string> {
  for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
    if (entry.isDirectory()) yield* filesUnder(root, `${prefix}${entry.name}/`)
    else if (entry.isFile() && !entry.name.startsWith('.git')) yield prefix + entry.name
  }
}

/** Distinct slices of unminified source, a few from each file, so that no store gains by repeats. */
export function sourceSlices(count: number, length: number): string[] {
  const slices = new Set<string>()
  for (const path of filesUnder(PACKAGES)) {
    if (!/\.(tsx?|js|md)$/.test(path)) continue
    const text = readFileSync(join(PACKAGES, path), 'utf8')
    for (let end = length; end <= Math.min(text.length, SLICES_PER_FILE * length); end += length) {
      // Through bytes, which mends a surrogate pair that the cut divided.
      const slice = Buffer.from(text.slice(end - length, end)).toString()
      if (slice.split('\n').every((line) => line.length < MINIFIED_LINE)) slices.add(slice)
      if (slices.size === count) return [...slices]
    }
  }
  throw new Error(`The dependencies hold only ${slices.size} such slices.`)
}

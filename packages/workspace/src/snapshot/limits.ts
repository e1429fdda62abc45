import { availableParallelism } from 'node:os'
import { AnabranchError, counted, formatBytes } from '@anabranch/core'

export interface Limits {
  /** Of all tracked files together. Past either, a project is refused and a branch's new folders are left out. */
  readonly files: number
  /** Large files have as much again to themselves, and past that are left out. */
  readonly bytes: number
  /** A larger file is left out. */
  readonly fileBytes: number
  /** How many checkouts may be open, and how long one stays so with only its services at work. */
  readonly checkouts: number
  readonly idleMs: number
  /** How many commands work at once. */
  readonly commands: number
}

const MEGABYTE = 1_000_000

/** The count that a variable gives. One that is set to anything else is refused. */
export function countSetting(
  name: string,
  otherwise: number,
  { env = process.env, most = Infinity } = {},
): number {
  const text = env[name]?.trim()
  if (!text) return otherwise
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text)
  throw new AnabranchError('invalid-setting', `${name} is ${JSON.stringify(text)}, which is not a count.`, {
    hint: `Set it to a whole number such as ${otherwise}, or unset it.`,
  })
}

export const limitsFromEnvironment = (): Limits => ({
  files: countSetting('ANABRANCH_MAX_FILES', 200_000),
  bytes: countSetting('ANABRANCH_MAX_MB', 2000) * MEGABYTE,
  // A listing has 32 bits for a size.
  fileBytes: 4000 * MEGABYTE,
  checkouts: countSetting('ANABRANCH_MAX_CHECKOUTS', 64),
  idleMs: countSetting('ANABRANCH_IDLE_SECONDS', 900) * 1000,
  commands: countSetting('ANABRANCH_MAX_COMMANDS', Math.max(2, availableParallelism())),
})

export const describeLimit = (limits: Limits, measure: 'files' | 'bytes') =>
  measure === 'files'
    ? { limit: counted(limits.files, 'file'), variable: 'ANABRANCH_MAX_FILES' }
    : { limit: formatBytes(limits.bytes), variable: 'ANABRANCH_MAX_MB' }

/** Returns a function that counts a file, and throws as soon as the folder is past a limit. */
export function sizeGuard(limits: Limits): (path: string, size: number) => void {
  const parts = new Map<string, { files: number; bytes: number }>()
  const total = { files: 0, bytes: 0 }
  return (path, size) => {
    const name = path.slice(0, path.indexOf('/') + 1) || path
    const part = parts.get(name) ?? { files: 0, bytes: 0 }
    parts.set(name, part)
    for (const tally of [part, total]) {
      tally.files++
      tally.bytes += size
    }
    if (total.files <= limits.files && total.bytes <= limits.bytes) return
    const measure = total.files > limits.files ? 'files' : 'bytes'
    const largest = [...parts]
      .sort(([, a], [, b]) => b[measure] - a[measure])
      .slice(0, 5)
      .map(([name, { files, bytes }]) => `${name} (${counted(files, 'file')}, ${formatBytes(bytes)})`)
    const { limit, variable } = describeLimit(limits, measure)
    throw new AnabranchError(
      'project-too-large',
      `The folder holds more than ${limit}. The largest parts seen so far: ${largest.join(', ')}.`,
      {
        hint: `Choose the project's own folder, list the large parts in .gitignore, or raise ${variable}.`,
        kind: 'too-large',
      },
    )
  }
}

import { editsAskedFor } from '@anabranch/core'
import { diffLines } from 'diff'

/** One stretch of a file. Each line starts with a space, `+` or `-`. Where it lies in the file is unknown. */
interface AskedChange {
  path: string
  lines: string[]
}

const DIFF_TIMEOUT_MS = 200

const marked = (mark: string, text: string) =>
  text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => mark + line)

function linesBetween(before: string, after: string): string[] {
  const parts = diffLines(before, after, { ignoreNewlineAtEof: true, timeout: DIFF_TIMEOUT_MS })
  if (!parts) return [...marked('-', before), ...marked('+', after)]
  return parts.flatMap(({ added, removed, value }) => marked(added ? '+' : removed ? '-' : ' ', value))
}

/** Codex's patch format. `paths` are those of its files, as the step names them. */
function changesOfPatch(patch: string, paths: readonly string[]): AskedChange[] {
  return patch
    .split(/^\*\*\* (?:Add|Update|Delete) File: /m)
    .slice(1)
    .flatMap((file, index) => {
      const [named = '', ...body] = file.split('\n')
      return body
        .join('\n')
        .split(/^@@.*/m)
        .map((hunk) => ({
          path: paths[index] ?? named,
          lines: hunk.split('\n').filter((line) => /^[ +-]/.test(line)),
        }))
    })
}

/** What another agent's call asked to change, for a log that holds no files. */
export function askedChanges(input: Record<string, unknown>, paths: readonly string[]): AskedChange[] {
  const { patch, replacements } = editsAskedFor(input)
  const changes = patch
    ? changesOfPatch(patch, paths)
    : replacements.map(({ before, after }) => ({ path: paths[0] ?? '', lines: linesBetween(before, after) }))
  return changes.filter(({ lines }) => lines.length > 0)
}

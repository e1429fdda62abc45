import { pace } from '@anabranch/concurrency'
import { AnabranchError, type Blame, type Hash, type StepId, type StepRecord } from '@anabranch/core'
import { type Records, runOf } from '@anabranch/graph'
import {
  changedFiles,
  compareFiles,
  type FileEntry,
  fileAt,
  findRenames,
  isLarge,
  splitLines,
  type TextDiff,
} from '@anabranch/trees'
import { contentAt } from './files.ts'
import { bringsFirstFiles, stepBefore } from './first-files.ts'

/** A file at one step, or with a null step in the run's starting tree. */
interface Version {
  step: StepRecord | null
  tree: Hash
  path: string
  entry: FileEntry
}

/** A line whose author is still sought: its place in the file that was asked about, and in some earlier version. */
interface Line {
  asked: number
  here: number
}

/** Where a step's lines can have come from, its own history first. What the user's folder brought counts as the merge's. */
function sourcesOf(records: Records, step: StepRecord): (StepRecord | null)[] {
  const { steps, branches } = records.store
  const merged = step.merged.flatMap((id) => steps.find(id) ?? [])
  return [stepBefore(records, step), ...merged.filter(({ branch }) => !branches.find(branch)?.hidden)]
}

async function versionIn(
  records: Records,
  later: Version,
  step: StepRecord | null,
  tree: Hash,
): Promise<Version | null> {
  if (tree === later.tree) return { ...later, step }
  const { objects } = records.store
  const at = (path: string) => {
    const entry = fileAt(objects, tree, path)
    return entry && { step, tree, path, entry }
  }
  const inPlace = at(later.path)
  if (inPlace) return inPlace
  const renames = await findRenames(objects, await changedFiles(objects, tree, later.tree))
  const rename = renames.find(({ to }) => to === later.path)
  return rename ? at(rename.from) : null
}

/** Sorts lines, which are in order, into those that the earlier text has, renumbered for it, and the new ones. */
function traceLines(lines: readonly Line[], { hunks }: TextDiff): { kept: Line[]; added: Line[] } {
  const kept: Line[] = []
  const added: Line[] = []
  let next = 0
  let shift = 0
  // A hunk that adds nothing is numbered by the line before it.
  const endOf = ({ newStart, newLines }: TextDiff['hunks'][number]) =>
    newLines === 0 ? newStart : newStart - 1 + newLines
  for (const line of lines) {
    let hunk = hunks[next]
    for (; hunk && endOf(hunk) <= line.here; hunk = hunks[++next]) shift += hunk.oldLines - hunk.newLines
    if (hunk && line.here >= endOf(hunk) - hunk.newLines) added.push(line)
    else kept.push({ asked: line.asked, here: line.here + shift })
  }
  return { kept, added }
}

function toRanges(authors: readonly (StepId | null)[]): Blame['ranges'] {
  const ranges: Blame['ranges'] = []
  for (const [index, step] of authors.entries()) {
    const last = ranges.at(-1)
    if (last?.step === step) last.lines++
    else ranges.push({ start: index + 1, lines: 1, step })
  }
  return ranges
}

/** Follows each line of a file back, through merges and renames, to the step that wrote it. */
export async function blameAt(
  records: Records,
  head: StepRecord,
  path: string,
  signal?: AbortSignal,
): Promise<Blame> {
  const { objects } = records.store
  const { text, type, hash, size } = contentAt(records, head, path)
  if (text === null) {
    throw new AnabranchError('not-text', `"${path}" is binary or very large, so it has no lines to trace.`, {
      hint: 'Look at the changes of each step instead.',
    })
  }
  const start = runOf(records, head.run).start.tree
  const authors = splitLines(text).map((): StepId | null => null)
  const newest: Version = { step: head, tree: head.tree, path, entry: { type, hash, size } }
  const work = [{ version: newest, lines: authors.map((_, index) => ({ asked: index, here: index })) }]

  for (let item = work.pop(); item; item = work.pop()) {
    let { version, lines } = item
    if (!version.step || bringsFirstFiles(version.step) || lines.length === 0) continue
    await pace()
    signal?.throwIfAborted()
    for (const source of sourcesOf(records, version.step)) {
      const earlier = lines.length > 0 && (await versionIn(records, version, source, source?.tree ?? start))
      if (!earlier) continue
      const { kept, added } = await splitBy(earlier.entry, version.entry, lines)
      work.push({ version: earlier, lines: kept })
      lines = added
    }
    for (const { asked } of lines) authors[asked] = version.step.id
  }
  return { ranges: toRanges(authors) }

  async function splitBy(earlier: FileEntry, later: FileEntry, lines: Line[]) {
    if (earlier.hash === later.hash) return { kept: lines, added: [] }
    if (earlier.leftOut || isLarge(earlier)) return { kept: [], added: lines }
    const diff = await compareFiles(objects, earlier, later, { context: 0, signal })
    return diff ? traceLines(lines, diff) : { kept: [], added: lines }
  }
}

import {
  AnabranchError,
  type ChangedFile,
  type Changes,
  type ChangesQuery,
  type DiffHunk,
  type Hash,
  type IgnoredRequest,
  type ObjectStore,
  type StepRecord,
} from '@anabranch/core'
import { type Records, resolvePoint, resolveStep, runOf } from '@anabranch/graph'
import {
  describeChanges,
  type FileDiff,
  readablePatch,
  stageObjects,
  totalSize,
  unifiedPatch,
} from '@anabranch/trees'
import { fallbackEnd, stepBefore } from './first-files.ts'
import type { InspectDeps } from './inspect.ts'

/** Up to here, an answer about many files holds their lines too. */
const MANY_FILES = { lines: 3000, bytes: 4_000_000 }
const ONE_FILE = { lines: 100_000, bytes: 24_000_000 }

export const SIGNS = { context: ' ', added: '+', removed: '-' }

function compact(hunk: FileDiff['hunks'][number]): DiffHunk {
  const lines = hunk.lines.flatMap(({ kind, text, noNewline }) =>
    noNewline ? [SIGNS[kind] + text, '\\ No newline at end of file'] : SIGNS[kind] + text,
  )
  return { ...hunk, lines }
}

function changedFile(file: FileDiff, withLines: boolean): ChangedFile {
  const { path, oldPath, before, after, binary, added, removed, tooLarge, hunks } = file
  const leftOut = tooLarge || (!withLines && added + removed > 0)
  return {
    path,
    renamedFrom: oldPath,
    before,
    after,
    binary,
    added,
    removed,
    hunks: leftOut ? null : hunks.map(compact),
  }
}

/** The files that differ between two trees, or only the one at `path`. */
export async function describeTrees(
  objects: ObjectStore,
  from: Hash,
  to: Hash,
  path?: string,
): Promise<Pick<Changes, 'counts' | 'files'>> {
  const counted = await describeChanges(objects, from, to, { path, hunks: false })
  const sum = (amount: (file: FileDiff) => number) => counted.reduce((total, file) => total + amount(file), 0)
  const counts = {
    files: counted.length,
    added: sum((file) => file.added),
    removed: sum((file) => file.removed),
  }
  const lines = counts.added + counts.removed
  const bytes = sum((file) => (file.added + file.removed > 0 ? totalSize([file.before, file.after]) : 0))
  const limits = path === undefined ? MANY_FILES : ONE_FILE
  const withLines = lines > 0 && lines <= limits.lines && bytes <= limits.bytes
  const files = withLines ? await describeChanges(objects, from, to, { path }) : counted
  return { counts, files: files.map((file) => changedFile(file, withLines)) }
}

export function resolveEnds(records: Records, given: string, against = 'parent') {
  const { step: to, branch } = resolvePoint(records, given)
  function findStart(): StepRecord | null {
    if (against === 'start') return null
    if (against === 'parent') return stepBefore(records, to)
    if (against !== 'fork') return resolveStep(records, against)
    if (!branch) {
      throw new AnabranchError('unknown-branch', `The branch that recorded "${to.name}" was deleted.`, {
        hint: 'Name a step to compare with.',
        kind: 'not-found',
      })
    }
    if (branch.forkedFrom) return records.store.steps.get(branch.forkedFrom)
    return stepBefore(records, records.history.path(to.id)[0]?.record ?? to)
  }
  const start = findStart()
  const from = fallbackEnd(records, start, to) ?? start
  const { tree: toTree } = (from && fallbackEnd(records, to, from)) ?? to
  return { from, to, fromTree: (from ?? runOf(records, to.run).start).tree, toTree }
}

export async function changesAt(
  records: Records,
  given: string,
  { against, path }: ChangesQuery = {},
): Promise<Changes> {
  const { from, to, fromTree, toTree } = resolveEnds(records, given, against)
  return {
    from: from?.id ?? null,
    to: to.id,
    ...(await describeTrees(records.store.objects, fromTree, toTree, path)),
  }
}

export async function patchAt(
  deps: InspectDeps,
  given: string,
  against?: string,
  request: IgnoredRequest & { readable?: boolean } = {},
) {
  const ends = resolveEnds(deps, given, against)
  const objects = stageObjects(deps.store.objects)
  const change = { objects, from: ends.fromTree, to: ends.toTree }
  const { from, to, heldBack } = await deps.privacy.holdBackPrivate(runOf(deps, ends.to.run), change, request)
  const format = request.readable ? readablePatch : unifiedPatch
  return { bytes: await format(objects, from, to), heldBack }
}

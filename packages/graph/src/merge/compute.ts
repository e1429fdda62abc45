import { describeWarning, type Warning, writeMessage } from '@anabranch/conversation'
import {
  type BranchId,
  type BranchRecord,
  estimateTokens,
  type FileResolution,
  type HunkChoice,
  type Merge,
  type MergeConflict,
  type ObjectStore,
  type StepRecord,
} from '@anabranch/core'
import { type Conflict, mergeSteps, type Resolution, type StepMerge } from '@anabranch/merge'
import type { MergeRecord } from '@anabranch/store'
import { hashBytes } from '@anabranch/store/codec'
import { type StagedObjects, stageObjects } from '@anabranch/trees'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'
import { checkArtifacts } from './artifacts.ts'
import { writeKnowledge } from './knowledge.ts'
import { viewSides } from './segments.ts'
import { nameOf } from './sides.ts'
import { findUnseenSteps, historyOfRun } from './unseen-steps.ts'

/** A merge worked out against one head of its target. Nothing of it is in the store. */
export interface ComputedMerge {
  readonly record: MergeRecord
  readonly target: BranchRecord
  readonly head: StepRecord
  readonly objects: StagedObjects
  readonly files: StepMerge
  readonly view: Merge
}

const toChoice = (choice: HunkChoice) => ('take' in choice ? { sides: choice.take } : choice)

function toResolution(objects: ObjectStore, resolution: FileResolution): Resolution {
  if ('take' in resolution) return { kind: 'take', side: resolution.take }
  if ('hunks' in resolution) return { kind: 'hunks', choices: resolution.hunks.map(toChoice) }
  if ('delete' in resolution) return { kind: 'delete' }
  const bytes = 'text' in resolution ? Buffer.from(resolution.text) : Buffer.from(resolution.base64, 'base64')
  return { kind: 'content', content: objects.write(bytes) }
}

export const viewConflict = ({
  path,
  kind,
  sides,
  segments,
  utf8,
  fingerprint,
}: Conflict): MergeConflict => ({
  path,
  kind,
  branches: sides.filter(({ involved }) => involved).map(({ side }) => side as BranchId),
  delegable:
    utf8 && (kind === 'edit-delete' || (segments !== null && (kind === 'content' || kind === 'add-add'))),
  key: fingerprint,
})

/** Leaves out the target's head and the warnings, so that a target may go on with other files meanwhile. */
function fingerprintOutcome({ sources }: MergeRecord, { changes, conflicts }: StepMerge): string {
  return hashBytes(
    JSON.stringify([
      sources.map(({ head, paths }) => [head, paths]),
      changes.map(({ path, after }) => [path, after?.type, after?.hash]),
      conflicts.map(({ fingerprint }) => fingerprint),
    ]),
  )
}

export async function computeMerge(kernel: Kernel, record: MergeRecord): Promise<ComputedMerge> {
  const target = kernel.store.branches.get(record.target)
  const history = historyOfRun(kernel, record.run)
  const objects = stageObjects(kernel.store.objects)
  const resolutions = record.resolutions.map(({ key, resolution }) => [
    key,
    toResolution(objects, resolution),
  ])
  const files = await mergeSteps(
    objects,
    history,
    target,
    record.sources.map(({ branch, head, paths }) => ({ id: branch, head, paths: paths ?? undefined })),
    {
      resolutions: Object.fromEntries(resolutions),
      prefer: record.prefer ?? undefined,
      takeAll: record.takeAll,
      undecided: record.drafts?.map(({ key }) => key),
      byLine: record.byLine,
      reopen: record.reopen,
      betweenBranches: true,
      signal: kernel.closing,
    },
  )
  const unseenSteps = await findUnseenSteps(kernel, history, target.head, record.sources)
  const warnings = [...files.warnings, ...(await checkArtifacts(kernel, unseenSteps, files.changes))]
  const text = record.text ?? (await writeKnowledge(kernel, unseenSteps, record.knowledge))
  const view = viewOutcome(kernel, { record, target, files }, warnings, text)
  return { record, target, head: history.step(target.head), objects, files, view }
}

function viewOutcome(
  records: Records,
  { record, target, files }: Pick<ComputedMerge, 'record' | 'target' | 'files'>,
  warnings: readonly Warning[],
  text: string,
): Merge {
  const branchOf = (side: string) => records.store.branches.get(side as BranchId)
  const name = (side: string) => nameOf(branchOf(side))
  const nameForTarget = (side: string) => (side === target.id ? 'this branch' : name(side))
  const { check, setup } = optionsOf(records, target)
  const needsSetup = warnings.some(({ kind }) => kind === 'dependency-manifest' || kind === 'lock-file')
  const setupCommand = (needsSetup && setup) || undefined
  const message = writeMessage(
    text,
    files,
    warnings.map((warning) => describeWarning(warning, nameForTarget, setupCommand)),
  )
  const isEmpty = [files.mergedHeads, files.changes, files.conflicts, files.resolved].every(
    (list) => list.length === 0,
  )
  const { proposal } = record
  return {
    id: record.id,
    run: record.run,
    state: isEmpty ? 'up-to-date' : 'pending',
    target: target.id,
    sources: record.sources.map(({ branch, head, paths }, index) => {
      const { number, label } = branchOf(branch)
      const alreadyMerged = files.sources[index]?.alreadyMerged ?? false
      return { branch, number, label, head, paths: paths && [...paths], alreadyMerged }
    }),
    newBranch: record.newBranch,
    branch: null,
    step: isEmpty ? target.head : null,
    tree: files.tree,
    files: files.changes,
    conflicts: files.conflicts.map(viewConflict),
    resolved: files.resolved.map((conflict) => ({
      ...viewConflict(conflict),
      by: record.resolutions.find(({ key }) => key === conflict.fingerprint)?.by ?? 'rule',
    })),
    warnings: warnings.map((warning) => ({
      path: warning.path,
      kind: warning.kind,
      message: describeWarning(warning, name, setupCommand),
    })),
    prefer: record.prefer,
    takeAll: record.takeAll ?? false,
    byLine: record.byLine ?? false,
    bySyntax: files.bySyntax.map((place) => ({ ...place, sides: viewSides(place.sides) })),
    reopen: [...(record.reopen ?? [])],
    drafted: files.conflicts
      .filter(({ fingerprint }) => record.drafts?.some(({ key }) => key === fingerprint))
      .map(({ path }) => path),
    hasWork:
      record.text !== null ||
      [record.resolutions, record.drafts, Object.keys(record.otherTexts ?? {})].some((list) => list?.length),
    requireCheck: record.requireCheck ?? false,
    setupCommand,
    proposal: proposal && { branch: proposal.branch, paths: proposal.conflicts.map(({ path }) => path) },
    knowledge: record.knowledge,
    text,
    edited: record.text !== null,
    message,
    tokens: estimateTokens(message),
    outcome: fingerprintOutcome(record, files),
    checkCommand: check,
    check: null,
  }
}

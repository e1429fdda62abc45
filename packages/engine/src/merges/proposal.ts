import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type FileResolution,
  headline,
  type Propose,
} from '@anabranch/core'
import {
  type ComputedMerge,
  draftMergeStep,
  nameOf,
  type Records,
  resolvePending,
  updatePending,
  viewConflict,
} from '@anabranch/graph'
import { type Conflict, type Segment, withConflictMarkers } from '@anabranch/merge'
import type { MergeRecord, StoredResolution } from '@anabranch/store'
import { conflictAt, pinChoice, proposedFor, withResolutions } from './conflicts.ts'
import type { MergesDeps } from './merges.ts'

const CONTEXT_LINES = 4

function conflictsFor(merge: ComputedMerge, path: string | undefined): Conflict[] {
  const asked = path === undefined ? merge.files.conflicts : [conflictAt(merge, path)]
  const delegable = asked.filter((conflict) => viewConflict(conflict).delegable)
  if (delegable.length > 0) return delegable
  throw new AnabranchError('nothing-to-propose', 'There is no conflict here that an agent can settle.', {
    hint: 'An agent edits text. For binary files, links, modes and renames, take one side.',
  })
}

/** No tree may hold a conflict, so the agent starts from one side, and is shown the others in its prompt. */
function placeholder(
  records: Records,
  merge: MergeRecord,
  conflict: Conflict,
  hunks: Propose['hunks'],
): FileResolution {
  if (hunks)
    return {
      hunks: hunks.map((choice) => (choice ? pinChoice(records, merge, choice) : { take: [merge.target] })),
    }
  const keeper = conflict.sides.find(({ involved, entry }) => involved && entry)
  return { take: conflict.segments ? merge.target : (keeper?.side ?? merge.target) }
}

function showConflict(conflict: Conflict, decided: Propose['hunks'], name: (side: string) => string): string {
  const { path, segments, sides } = conflict
  if (!segments) {
    const who = (has: boolean) =>
      sides.filter((side) => side.involved && !!side.entry === has).map(({ side }) => name(side))
    return `${path} was deleted by ${who(false).join(', ')} and edited by ${who(true).join(', ')}. You have the edited file. Keep it, change it or delete it.`
  }
  const linesOf = (segment?: Segment) => (segment?.kind === 'clean' ? segment.text.split(/(?<=\n)/) : [])
  const hunks = segments.flatMap((segment, at) => {
    if (segment.kind === 'clean') return []
    const before = linesOf(segments[at - 1]).slice(-CONTEXT_LINES)
    const after = linesOf(segments[at + 1]).slice(0, CONTEXT_LINES)
    return [...before, withConflictMarkers([segment], name), ...after].join('')
  })
  return `In ${path}:\n\n${hunks.filter((_, index) => !decided?.[index]).join('\n[…]\n')}`
}

function writePrompt(records: Records, merge: MergeRecord, conflicts: readonly Conflict[], request: Propose) {
  const name = (side: string) =>
    side === merge.target ? 'this branch' : nameOf(records.store.branches.get(side as BranchId))
  return [
    `Settle the merge conflicts in ${conflicts.map(({ path }) => path).join(', ')}.`,
    "Your files hold the merge so far, with this branch's lines wherever the sides disagree. Edit those places so that " +
      'every side gets what it was after. Write no conflict markers, and edit no other file: only these are taken from you. ' +
      'Then say briefly what you chose and why. A person reviews it before it lands.',
    request.instruction,
    ...conflicts.map((conflict) => showConflict(conflict, request.hunks, name)),
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** Stops and archives the branch of a proposal that is no longer wanted. */
export async function dismissProposal({ scheduler, control }: MergesDeps, { proposal }: MergeRecord) {
  if (!proposal) return
  if (scheduler.isBusy(proposal.branch)) await scheduler.stop(proposal.branch)
  control.putAway(proposal.branch)
}

/** Forks the target onto the merge so far, and asks it to settle conflicts. Nothing lands until that is accepted. */
export async function proposeResolution(
  deps: MergesDeps,
  given: string,
  request: Propose,
): Promise<BranchRecord> {
  const record = resolvePending(deps, given)
  if (request.hunks && request.path === undefined) {
    throw new AnabranchError('invalid-resolution', 'Hunks were given without their file.', {
      hint: 'Give its `path`.',
    })
  }
  const conflicts = conflictsFor(await deps.merger.computeMerge(record), request.path)
  const placeholders = conflicts.map((conflict): StoredResolution => {
    const resolution = placeholder(deps, record, conflict, request.hunks)
    return { path: conflict.path, key: conflict.fingerprint, by: 'agent', resolution }
  })
  const start = await deps.merger.computeMerge(withResolutions(record, placeholders))
  const { target: parent, head } = start
  const group = await deps.launcher.admitGroup(
    { run: record.run, parent, settings: parent.settings, origin: 'engine' },
    { environment: request.environment },
  )
  const prompt = writePrompt(deps, record, conflicts, request)
  const instruction = await deps.launcher.composeInstruction(record.run, {
    origin: 'engine',
    prompt,
    delegated: true,
  })
  const draft = await draftMergeStep(deps, start, 'engine')
  const label = headline(`resolve ${conflicts.map(({ path }) => path.split('/').at(-1)).join(', ')}`, 40)

  start.objects.commit()
  // It holds only a part of each source, so it must not count as having merged them.
  const plan = { instruction, label, first: [{ ...draft, merged: [] }] }
  return deps.launcher.launchFork(head, group, plan, (branch) =>
    updatePending(deps, record.id, (merge) => {
      dismissProposal(deps, merge).catch(console.error)
      const asked = placeholders.map(({ path, key }) => ({ path, key }))
      return { ...merge, proposal: { branch: branch.id, start: start.files.draft, conflicts: asked } }
    }),
  )
}

function checkFinished(records: Records, { proposal }: MergeRecord) {
  const branch = proposal && records.store.branches.find(proposal.branch)
  if (!branch) {
    throw new AnabranchError('no-proposal', 'No agent has made a proposal for this merge.', {
      hint: 'Ask for one with `anabranch resolve MERGE --agent`.',
      kind: 'not-found',
    })
  }
  if (branch.result?.verdict === 'done') return
  throw new AnabranchError('proposal-unfinished', `${nameOf(branch)} has not finished its proposal.`, {
    hint: 'Wait for it, or open the branch to see what it needs.',
    kind: 'conflict',
  })
}

/** The change to a merge that takes the agent's files as resolutions. */
export async function accepting(deps: MergesDeps, record: MergeRecord, request: { path?: string }) {
  checkFinished(deps, record)
  const merge = await deps.merger.computeMerge(record)
  const wanted = request.path === undefined ? merge.files.conflicts : [conflictAt(merge, request.path)]
  const accepted = wanted.flatMap((conflict): StoredResolution[] => {
    const proposed = proposedFor(deps, record, conflict)
    // An untouched file is just one side's, so it is taken only when it is named.
    if (!proposed || (!proposed.changed && request.path === undefined)) return []
    const resolution = proposed.bytes
      ? { base64: proposed.bytes.toString('base64') }
      : { delete: true as const }
    return [{ path: conflict.path, key: conflict.fingerprint, by: 'agent', resolution }]
  })
  if (accepted.length === 0 && wanted.some((conflict) => proposedFor(deps, record, conflict))) {
    throw new AnabranchError('proposal-empty', 'The agent edited none of the conflicting files.', {
      hint: 'Accepting would drop one side. Name a file to take it as it is, or ask again.',
      kind: 'conflict',
    })
  }
  if (accepted.length === 0) {
    throw new AnabranchError(
      'proposal-outdated',
      'The proposal answers none of these conflicts as they now stand.',
      {
        hint: 'Ask an agent again.',
        kind: 'conflict',
      },
    )
  }
  return (current: MergeRecord) => withResolutions(current, accepted)
}

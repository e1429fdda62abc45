import { AnabranchError, type GitBranchRequest } from '@anabranch/core'
import { changedFiles, type FileChange } from '@anabranch/trees'
import type { CommitDraft } from '@anabranch/workspace'
import { withoutPrivate } from '../privacy/hold-back.ts'
import type { PrivateFiles } from '../privacy/private-files.ts'
import {
  askForMessage,
  checkMessage,
  describeChange,
  type Redact,
  subjectFromFiles,
  subjectOf,
  turnsBehind,
} from './commit-message.ts'
import { mergeOntoHead, type Target, undelivered } from './deliveries.ts'
import { draftCommits, ownCommits } from './own-commits.ts'
import { choose } from './selection.ts'
import { withLaterUpdates } from './swept-up.ts'
import type { resolveWork } from './work.ts'

export const redactWith =
  ({ objects, run }: Target, files: PrivateFiles): Redact =>
  async (notes) =>
    (await withoutPrivate(files, { objects, from: run.start.tree, to: run.start.tree, notes })).notes

/** The commits that would bring the step's work to the head, and the merge that they come to. */
export async function planCommits(
  target: Target,
  source: ReturnType<typeof resolveWork>,
  files: PrivateFiles,
  request: GitBranchRequest,
) {
  const { deps, objects } = target
  const { step, branch } = source
  const delivered = await undelivered(target, step)
  const work = await withoutPrivate(files, { objects, from: delivered.from, to: step.tree })
  // A branch whose git is damaged still has files to give.
  const own = await ownCommits(target, step, delivered).catch((error) => {
    if (request.commits || !(error instanceof AnabranchError)) throw error
    return []
  })
  const brought = request.commits ? await withLaterUpdates(target, step, own) : []
  const versions = await mergeOntoHead(
    target,
    { ...work, also: brought.flatMap(({ paths }) => paths) },
    request,
  )
  const { head, merge, obstacles } = versions
  const { chosen, remaining, isChosen } = await choose(objects, head, merge, request.only, obstacles)
  const replayed = await draftCommits(target, brought, versions, { ...request, files })
  const rest = await changedFiles(objects, replayed.tree, chosen.draft)

  const redact = redactWith(target, files)
  async function usualMessage(changes: FileChange[]) {
    if (changes.length === 0) return replayed.drafts.at(-1)?.message ?? source.label
    if (request.writeMessage && chosen.conflicts.length === 0) {
      const before = [...delivered.log.slice(0, 5).reverse(), ...replayed.drafts]
      const recent = before.slice(-10).map(({ message }) => subjectOf(message))
      return askForMessage(deps, { step, branch, changes, recent, environment: request.environment })
    }
    if (replayed.drafts.length > 0) return subjectFromFiles(changes)
    const squashed = request.only ? [] : own
    const [first, second] = squashed
    if (first && !second && changes.every(({ path }) => first.paths.includes(path))) return first.message
    const turns = await turnsBehind(deps, step, delivered.steps, changes, redact)
    return describeChange(turns, await redact(squashed.map(({ message }) => message)), changes)
  }
  const message = checkMessage(request.message ?? (await redact([await usualMessage(rest)])).join())
  const drafts: CommitDraft[] = [...replayed.drafts, ...(rest.length > 0 ? [{ message, changes: rest }] : [])]
  const heldBack = new Map([...replayed.heldBack, ...work.heldBack].map((held) => [held.path, held]))
  return {
    sides: { objects, from: head, merge, chosen, obstacles: obstacles.filter(isChosen) },
    drafts,
    message,
    remaining,
    ownCommits: own.length,
    notices: replayed.notices,
    heldBack: [...heldBack.values()],
    withheld: [...remaining, ...work.heldBack.map(({ path }) => path)],
  }
}

import {
  AnabranchError,
  type GitBranch,
  type GitBranchRequest,
  type Hash,
  headline,
  type Notice,
  type ObjectStore,
  type StepRecord,
} from '@anabranch/core'
import type { Kernel } from '@anabranch/graph'
import { stageObjects } from '@anabranch/trees'
import {
  commitAsBranch,
  freeBranchName,
  type GitTarget,
  openGitTarget,
  pushCommand,
  readGitVersions,
} from '@anabranch/workspace'
import { holdBackPrivate } from '../privacy/hold-back.ts'
import { projectOf } from './folder-access.ts'
import { mergeSides } from './merge-sides.ts'
import { previewMerge } from './preview.ts'
import { checkFolderIsProject } from './unrelated-folder.ts'
import { appliedBefore, resolveWork, treeWithoutWork } from './work.ts'

const NO_REMOTE: Notice = {
  code: 'no-remote',
  message: 'The repository has no remote. Add one called origin before you push.',
}

const NO_IDENTITY: Notice = {
  code: 'no-git-identity',
  message: 'Git has no user.name and user.email here, so the commit is by "Anabranch".',
}

const nameFrom = (label: string) =>
  (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['anabranch']).slice(0, 6).join('-').slice(0, 50)

function messageFor(given: string | undefined, task: string, summary: string): string {
  const usual = `${headline(task, 72)}\n\n${summary}`
  const message = (given ?? usual).replaceAll('\r\n', '\n').replaceAll('\0', '').trim()
  if (message !== '') return message
  throw new AnabranchError('empty-message', 'A commit needs a message.', {
    hint: 'Say what the change does.',
  })
}

interface Target {
  readonly kernel: Kernel
  readonly objects: ObjectStore
  readonly git: GitTarget
}

async function mergeOntoHead(
  { kernel, objects, git }: Target,
  from: Hash,
  to: Hash,
  { prefer, byLine, dryRun }: Pick<GitBranchRequest, 'prefer' | 'byLine' | 'dryRun'>,
) {
  const { base, work, head, obstacles } = await readGitVersions(objects, git, from, to, {
    willCommit: !dryRun,
  })
  const merge = await mergeSides(kernel, objects, { base, folder: head, branch: work }, { prefer, byLine })
  return { head, obstacles, merge }
}

/** Work that was applied and is in HEAD is no longer a change, or going on with its lines would conflict with it. */
async function treeBeforeUncommitted(target: Target, step: StepRecord): Promise<Hash> {
  const { kernel, objects } = target
  const without = await treeWithoutWork(kernel, objects, step)
  for (const applied of appliedBefore(kernel, step)) {
    const before = await treeWithoutWork(kernel, objects, applied)
    const { merge } = await mergeOntoHead(target, before, applied.tree, { dryRun: true })
    if (merge.changes.length + merge.conflicts.length > 0) continue
    const sides = { base: before, folder: without, branch: applied.tree }
    return (await mergeSides(kernel, objects, sides, { prefer: 'folder' })).draft
  }
  return without
}

/** Commits the run's work up to a step, and none of the user's own, three-way onto today's HEAD. */
export async function makeGitBranch(
  kernel: Kernel,
  given: string,
  request: GitBranchRequest,
): Promise<GitBranch> {
  const { run, step, branch, label } = resolveWork(kernel, given)
  const folder = projectOf(run)
  const git = await openGitTarget(folder, (request.environment ?? kernel.environment).shell)
  await checkFolderIsProject(kernel, run, step, request)

  const objects = stageObjects(kernel.store.objects)
  const target = { kernel, objects, git }
  const from = await treeBeforeUncommitted(target, step)
  const notes = [label, branch?.instruction?.text ?? label, branch?.result?.summary ?? '']
  const work = await holdBackPrivate(kernel, run, { objects, from, to: step.tree, notes }, request)
  const [title = '', task = '', summary = ''] = work.notes
  const message = messageFor(request.message, task, summary)
  const name = await freeBranchName(git, request.name, nameFrom(title))
  const { push, hasRemote } = await pushCommand(git, name)
  const { head, merge, obstacles } = await mergeOntoHead(target, work.from, work.to, request)
  const preview: GitBranch = {
    ...(await previewMerge({ objects, from: head, merge, obstacles, place: 'HEAD' }, request)),
    folder,
    warnings: hasRemote ? [] : [NO_REMOTE],
    step: step.id,
    name,
    message,
    parent: git.head,
    commit: null,
    push,
    heldBack: work.heldBack,
  }
  if (request.dryRun || preview.state !== 'preview') return preview
  const { commit, anonymous } = await commitAsBranch(objects, git, { name, message, changes: merge.changes })
  const warnings = anonymous ? [NO_IDENTITY, ...preview.warnings] : preview.warnings
  return { ...preview, state: 'done', commit, warnings }
}

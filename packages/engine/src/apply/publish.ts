import { AnabranchError, type GitBranch, type GitBranchRequest, type StepRecord } from '@anabranch/core'
import { changedFiles } from '@anabranch/trees'
import {
  baseOfPullRequest,
  type CommitDraft,
  describePush,
  type GitTarget,
  openPullRequest,
  pushBranch,
} from '@anabranch/workspace'
import { describeChange, type Redact, subjectOf, turnsBehind } from './commit-message.ts'
import type { Target } from './deliveries.ts'
import { describePullRequest } from './pull-request.ts'
import { treeWithoutWork } from './work.ts'

interface Publishing {
  readonly step: StepRecord
  readonly remote: string | undefined
  readonly drafts: readonly CommitDraft[]
  /** The git branch has commits of an earlier round. */
  readonly existing: boolean
  readonly redact: Redact
}

/** What a push and a pull request would send. Both are null unless they were asked for. */
export async function planPublishing(
  { deps, objects, git }: Target,
  { step, remote, drafts, existing, redact }: Publishing,
  { push, pr, title, body }: GitBranchRequest,
): Promise<Pick<GitBranch, 'sent' | 'pullRequest'>> {
  if (!push && !pr) return { sent: null, pullRequest: null }
  if (remote === undefined) {
    throw new AnabranchError('no-remote', 'The repository has no remote to push to.', {
      hint: 'Add one with `git remote add origin URL`. Nothing was committed.',
    })
  }
  const { url, unsent } = await describePush(git, remote)
  const sent = { remote, url, others: unsent.map(({ id, subject }) => ({ id, subject })), done: false }
  if (!pr) return { sent, pullRequest: null }

  const changes = await changedFiles(objects, await treeWithoutWork(deps, objects, step), step.tree)
  const turns = await turnsBehind(deps, step, [], changes, redact)
  const messages = drafts.map(({ message }) => message)
  const [usual = ''] =
    messages.length === 1 && !existing ? messages : [describeChange(turns, messages, changes)]
  const pullRequest = {
    title: title ?? subjectOf((await redact([usual])).join()),
    body: (body ?? (await describePullRequest(deps, step, turns, redact))).replaceAll('\0', ''),
    base: await baseOfPullRequest(git),
    url: null,
    existed: false,
  }
  return { sent, pullRequest }
}

/** Sends what was planned. */
export async function publish(git: GitTarget, branch: GitBranch): Promise<GitBranch> {
  const { name, sent, pullRequest, push } = branch
  if (!sent) return branch
  await pushBranch(git, sent.remote, name, push)
  return {
    ...branch,
    sent: { ...sent, done: true },
    pullRequest: pullRequest && { ...pullRequest, ...(await openPullRequest(git, name, pullRequest)) },
  }
}

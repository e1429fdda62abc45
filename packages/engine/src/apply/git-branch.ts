import {
  AnabranchError,
  type GitBranch,
  type GitBranchRequest,
  gitVariablesFrom,
  type Notice,
  type StepRecord,
} from '@anabranch/core'
import { stageObjects } from '@anabranch/trees'
import {
  checkNotCheckedOut,
  commitHooks,
  fetchBranch,
  freeBranchName,
  furthestFrom,
  moveBranch,
  openGitTarget,
  remoteOf,
  signsCommits,
  tipOfBranch,
  writeCommits,
} from '@anabranch/workspace'
import { subjectOf } from './commit-message.ts'
import { planCommits, redactWith } from './commit-plan.ts'
import { deliveriesIn, deliveriesOf, recentCommits, recordDelivery, type Target } from './deliveries.ts'
import type { ApplyDeps } from './feature.ts'
import { projectOf } from './folder-access.ts'
import { previewMerge } from './preview.ts'
import { planPublishing, publish } from './publish.ts'
import { checkFolderIsProject } from './unrelated-folder.ts'
import { refUpdatesIn, resolveWork, stepsUpTo } from './work.ts'

const NO_REMOTE: Notice = {
  code: 'no-remote',
  message: 'The repository has no remote. Add one called origin before you push.',
}

const NO_IDENTITY: Notice = {
  code: 'no-git-identity',
  message: 'Git has no user.name and user.email here, so the commit is by "Anabranch".',
}

const NO_HOOKS: Notice = { code: 'no-hooks', message: "No hook runs for a repository's first commit." }

const nameFrom = (label: string) =>
  (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['anabranch']).slice(0, 6).join('-').slice(0, 50)

function checkRequest({ commits, only, message, writeMessage }: GitBranchRequest) {
  if (commits && only) {
    throw new AnabranchError('invalid-request', "The agent's commits cannot be brought in part.", {
      hint: 'Leave out --commits or --only.',
    })
  }
  if (message !== undefined && writeMessage) {
    throw new AnabranchError('invalid-request', 'A message was both given and asked for.', {
      hint: 'Leave out --message or --write-message.',
    })
  }
}

async function holdsDelivery({ deps, run, git }: Target, name: string, tip: string) {
  const log = await recentCommits({ ...git, head: tip })
  return deliveriesIn(deps, run, log, name).some((each) => each.name === name)
}

/** The remote's tip of a git branch that is to be pushed. Git would add to anyone's, if that is a fast-forward. */
async function pushedTip(target: Target, name: string, { push, pr }: GitBranchRequest) {
  const { remote } = await remoteOf(target.git, name)
  const tip = remote && (push || pr) ? await fetchBranch(target.git, remote, name) : null
  if (!tip || (await holdsDelivery(target, name, tip))) return tip
  throw new AnabranchError('branch-exists', `${remote} already has a branch ${name}.`, {
    hint: 'Choose another name. Only a git branch that this run made is added to.',
    kind: 'conflict',
  })
}

/**
 * The tip of a git branch that the run made, and the commit to go on from. That is further on where others have
 * pushed to it, and a push goes on from there even if the local one was deleted. Null if the name is new, or someone else's.
 */
async function ownBranch(target: Target, step: StepRecord, request: GitBranchRequest) {
  const { deps, run, git } = target
  const { name } = request
  if (!name || !deliveriesOf(deps, run).some((each) => each.name === name)) return null
  const tip = await tipOfBranch(git, name)
  if (tip && !(await holdsDelivery(target, name, tip))) return null
  const pushed = await pushedTip(target, name, request)
  const start = tip ?? pushed
  if (!start) return null
  const { remote } = await remoteOf(git, name)
  const taken = refUpdatesIn((await stepsUpTo(deps, [step])).steps).slice(-1)
  const ahead = [...taken.map(({ commit }) => commit), ...(remote ? [`refs/remotes/${remote}/${name}`] : [])]
  return { name, tip, head: await furthestFrom(git, start, ahead) }
}

async function earlierBranches({ deps, run, git }: Target, step: StepRecord) {
  const deliveries = deliveriesOf(deps, run).toReversed()
  if (deliveries.length === 0) return { earlier: [], continues: null }
  const present = (await git.text(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])).split('\n')
  const made = deliveries.filter(({ name }) => present.includes(name))
  const { steps } = await stepsUpTo(deps, [step])
  return {
    earlier: [...new Set(made.map(({ name }) => name))],
    continues: made.find((delivery) => steps.has(delivery.step))?.name ?? null,
  }
}

/** Commits the run's work up to a step, and none of the user's own, three-way onto HEAD or onto the run's git branch. */
export async function makeGitBranch(
  deps: ApplyDeps,
  given: string,
  request: GitBranchRequest,
): Promise<GitBranch> {
  checkRequest(request)
  const source = resolveWork(deps, given)
  const { run, step } = source
  const folder = projectOf(run)
  const { environment, gitVariables = environment ? {} : gitVariablesFrom(process.env, request) } = request
  const repository = await openGitTarget(folder, {
    ...gitVariables,
    ...(environment ?? deps.environment).shell,
  })
  await checkFolderIsProject(deps, run, step, request)

  const objects = stageObjects(deps.store.objects)
  const existing = await ownBranch({ deps, run, objects, git: repository }, step, request)
  const git = existing ? { ...repository, head: existing.head } : repository
  const target = { deps, run, objects, git, name: existing?.name }
  const files = await deps.privacy.privateFilesOf(run, request, objects)
  const redact = redactWith(target, files)
  const name =
    existing?.name ??
    (await freeBranchName(git, request.name, nameFrom((await redact([source.label])).join())))
  if (!existing && (request.name || !request.dryRun)) await pushedTip(target, name, request)
  const { remote, command } = await remoteOf(git, name)
  const {
    sides,
    drafts: planned,
    withheld,
    notices,
    ...plan
  } = await planCommits(target, source, files, request)
  const view = await previewMerge({ ...sides, place: existing ? name : 'HEAD' }, request)
  const drafts = view.state === 'preview' ? planned : []
  if (existing && drafts.length > 0) await checkNotCheckedOut(git, name)
  const isPublished = drafts.length > 0 || (existing !== null && view.state === 'up-to-date')
  const preview: GitBranch = {
    ...view,
    ...plan,
    ...(await planPublishing(
      target,
      { step, remote, drafts, existing: existing !== null, redact },
      isPublished ? request : {},
    )),
    folder,
    warnings: [
      ...notices,
      ...(remote ? [] : [NO_REMOTE]),
      ...(request.runHooks && !git.head ? [NO_HOOKS] : []),
    ],
    step: step.id,
    name,
    existing: existing !== null,
    ...(await earlierBranches(target, step)),
    parent: git.head,
    commit: null,
    commits: drafts.map(({ message, author }) => ({
      id: null,
      subject: subjectOf(message),
      own: Boolean(author),
    })),
    signed: await signsCommits(git),
    hooks: commitHooks(git),
    push: command,
  }
  if (request.dryRun) return preview
  if (drafts.length === 0) {
    if (preview.sent && existing && existing.tip !== existing.head) {
      await checkNotCheckedOut(git, name)
      await moveBranch(git, name, existing.tip, existing.head)
    }
    return publish(git, preview)
  }

  const { commits, anonymous } = await writeCommits(objects, git, drafts, request)
  const { id: commit, key } = commits.at(-1) as (typeof commits)[number]
  // A delivery counts only where its commit is found, so one that the branch never gets does no harm.
  recordDelivery(deps, run, { name, step: step.id, withheld, commits: commits.map(({ id }) => id), key })
  await moveBranch(git, name, existing?.tip ?? null, commit)
  return publish(git, {
    ...preview,
    state: 'done',
    commit,
    commits: commits.map(({ id, subject }, at) => ({ id, subject, own: Boolean(drafts[at]?.author) })),
    warnings: anonymous ? [NO_IDENTITY, ...preview.warnings] : preview.warnings,
  })
}

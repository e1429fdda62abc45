import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, IgnoredRequest, PatchPreview } from '@anabranch/core'
import {
  changedFiles,
  EMPTY_TREE,
  editTree,
  entryAt,
  hashBytes,
  sameEntry,
  stageObjects,
  unifiedPatch,
} from '@anabranch/trees'
import { endsForGitApply, pathInRepository } from '@anabranch/workspace'
import { describeTrees } from '../inspect/changes.ts'
import { mergeOntoHead, type Target, targetOfFolder, undelivered } from './deliveries.ts'
import type { ApplyDeps } from './feature.ts'
import { resolveWork, treeWithoutWork } from './work.ts'

function hashOnDisk(place: string): Hash | null {
  try {
    return hashBytes(readFileSync(place))
  } catch {
    return null
  }
}

/** Where a file has changed in HEAD since the branch saw it, the change is as the git branch would have it. */
async function movedToHead(target: Target, from: Hash, to: Hash) {
  const { objects, run } = target
  const { base, work, head, merge } = await mergeOntoHead(target, { from, to }, { dryRun: true })
  const disputed = new Set(merge.conflicts.flatMap(({ path, base }) => [path, base?.path]))
  const paths = [...(await changedFiles(objects, base, work)), ...merge.changes]
    .map(({ path }) => path)
    .filter((path) => {
      if (disputed.has(path) || sameEntry(entryAt(objects, base, path), entryAt(objects, head, path)))
        return false
      // `git apply` patches the file on disk, which may hold the user's uncommitted edits.
      return hashOnDisk(join(run.project ?? '', path)) !== (entryAt(objects, from, path)?.hash ?? null)
    })
  const withFilesOf = (tree: Hash, source: Hash) =>
    editTree(
      objects,
      tree,
      paths.map((path) => [path, entryAt(objects, source, path)]),
    )
  return { from: withFilesOf(from, head), to: withFilesOf(to, merge.draft) }
}

async function shareableWork(deps: ApplyDeps, given: string, request: IgnoredRequest) {
  const { step, run } = resolveWork(deps, given)
  const objects = stageObjects(deps.store.objects)
  const variables = (request.environment ?? deps.environment).shell
  const target = await targetOfFolder({ deps, run, objects }, variables)
  const from = target ? (await undelivered(target, step)).from : await treeWithoutWork(deps, objects, step)
  const work = await deps.privacy.holdBackPrivate(run, { objects, from, to: step.tree }, request)
  return { run, objects, variables, ...work, ...(target && (await movedToHead(target, work.from, work.to))) }
}

/** What `patchOfWork` holds. */
export async function describeWork(
  deps: ApplyDeps,
  given: string,
  path?: string,
  request: IgnoredRequest = {},
): Promise<PatchPreview> {
  const { objects, from, to, heldBack } = await shareableWork(deps, given, request)
  return { ...(await describeTrees(objects, from, to, path)), heldBack }
}

/** Its paths start at the top of the project's repository, since `git apply` silently skips any others. */
export async function patchOfWork(deps: ApplyDeps, given: string, request: IgnoredRequest = {}) {
  const { run, objects, variables, from, to, heldBack } = await shareableWork(deps, given, request)
  const inside = run.project && pathInRepository(run.project)
  const placed = (hash: Hash) =>
    inside ? editTree(objects, EMPTY_TREE, [[inside, { type: 'directory', hash }]]) : hash
  const ends = run.project
    ? await endsForGitApply(objects, { project: run.project, variables }, from, to)
    : { from, to }
  return { bytes: await unifiedPatch(objects, placed(ends.from), placed(ends.to)), heldBack }
}

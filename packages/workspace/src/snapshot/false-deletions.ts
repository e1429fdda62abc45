import { posix } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectStore } from '@anabranch/core'
import { ancestorsOf, changedFiles, entryAt, isFileIn, parentOf } from '@anabranch/trees'
import { type ListedFile, listSide } from '../disk/checkout.ts'
import { statIfMatches } from '../disk/look.ts'
import { repositoriesInBranch } from './git-index.ts'
import { ignoredBy } from './ignore-rules.ts'
import { bytesOfFile, readIndex } from './index-file.ts'
import type { WalkRequest } from './walk.ts'

type Request = Pick<WalkRequest, 'root' | 'tracked' | 'rules'> & { readonly objects: ObjectStore }

/** The files that a sparse checkout took off the disk. To git they are still there. */
async function outsideCheckout({ root, rules }: Request, removed: readonly ListedFile[]) {
  const repository = repositoriesInBranch((path) => `${root}/${path}`, rules.prefix)('')
  if (!repository) return []
  const config = ['config', 'config.worktree'].map((name) => bytesOfFile(repository.files(name))).join('\n')
  if (!/^\s*sparsecheckout\s*=\s*true/im.test(config)) return []
  const { skipped } = await readIndex(repository.files)
  return removed.filter(([path]) => {
    const inside = repository.prefix + path
    return [inside, ...ancestorsOf(inside)].some((at) => skipped.has(at))
  })
}

/** Where files went that were recorded despite an ignore rule, and that have kept their name and content. */
async function movedWhileIgnored(
  request: Request,
  removed: readonly ListedFile[],
  untracked: readonly string[],
) {
  const { objects, root, tracked, rules } = request
  const byName = new Map<string, string[]>()
  for (const path of untracked) {
    const name = posix.basename(path)
    if (name !== '.git') byName.set(name, byName.get(name) ?? [])
    byName.get(name)?.push(path)
  }
  const moved: ListedFile[] = []
  for (const [from, entry] of removed) {
    await pace()
    const names = from.split('/')
    if (!names.some((name) => byName.has(name))) continue
    if (!ignoredBy(objects, tracked, rules)(from)) continue
    for (const [at, name] of names.entries()) {
      for (const top of byName.get(name) ?? []) {
        const to = [top, ...names.slice(at + 1)].join('/')
        // In a folder that was there before, an equal file in `node_modules` or an empty one is likely chance.
        if ((to !== top || entry.size === 0) && entryAt(objects, tracked, parentOf(top))) continue
        if (await statIfMatches(root, to, entry)) moved.push([to, entry])
      }
    }
  }
  return moved
}

/** Of the files that a scan no longer found, those that nobody deleted. */
export async function falseDeletions(request: Request, scan: { tree: Hash; untracked: readonly string[] }) {
  const changes = await changedFiles(request.objects, request.tracked, scan.tree)
  const deletions = changes.filter(({ after }) => !after)
  const removed = listSide(deletions, 'before')
  if (removed.length === 0) return { hidden: [], moved: [] }
  const isFree = ([path]: ListedFile) =>
    !entryAt(request.objects, scan.tree, path) &&
    !ancestorsOf(path).some((at) => isFileIn(request.objects, scan.tree, at))
  // An index that cannot be read hides nothing.
  const hidden = await outsideCheckout(request, removed).catch(() => [])
  return { hidden: hidden.filter(isFree), moved: await movedWhileIgnored(request, removed, scan.untracked) }
}

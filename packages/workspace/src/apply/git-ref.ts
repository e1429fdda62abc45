import { createReadStream, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectStore } from '@anabranch/core'
import { EMPTY_TREE, editTree, isLarge, storeChunks, storeFile, type TreeEdit } from '@anabranch/trees'
import { fileTypeOf, statOf } from '../disk/entries.ts'
import type { GitFile } from './git-listing.ts'
import { diffCommits, isFile, type TreeChange } from './git-log.ts'
import { type GitTarget, withScratch } from './git-target.ts'

/** Some of a commit's files as a checkout would have them, after git's line-ending rules and filters. */
async function checkedOut(objects: ObjectStore, git: GitTarget, commit: string | null, files: GitFile[]) {
  if (commit === null || files.length === 0) return EMPTY_TREE
  return withScratch(async (scratch): Promise<Hash> => {
    const variables = { GIT_INDEX_FILE: join(scratch, 'index') }
    const input = files.map(({ path }) => `${git.prefix}${path}\0`).join('')
    await git.text(['read-tree', commit], { variables })
    await git.text(['checkout-index', `--prefix=${scratch}/files/`, '-z', '--stdin'], { variables, input })
    const edits: TreeEdit[] = []
    for (const { path } of files) {
      await pace()
      const place = join(scratch, 'files', git.prefix, path)
      const stats = statOf(place) as Stats
      if (stats.isSymbolicLink())
        edits.push([path, storeFile(objects, readlinkSync(place, 'buffer'), 'symlink')])
      else if (isLarge(stats))
        edits.push([path, await storeChunks(objects, createReadStream(place), fileTypeOf(stats))])
      else edits.push([path, storeFile(objects, readFileSync(place), fileTypeOf(stats))])
    }
    return editTree(objects, EMPTY_TREE, edits)
  })
}

/** What going from one commit to another does to the project's files on disk, and the submodules that it moves. */
export async function changeOnDisk(
  objects: ObjectStore,
  git: GitTarget,
  from: string | null,
  to: string,
): Promise<TreeChange & { submodules: string[] }> {
  const { before, after } = await diffCommits(git, from, to)
  return {
    before: await checkedOut(objects, git, from, before.filter(isFile)),
    after: await checkedOut(objects, git, to, after.filter(isFile)),
    submodules: after.filter((file) => !isFile(file)).map(({ path }) => path),
  }
}

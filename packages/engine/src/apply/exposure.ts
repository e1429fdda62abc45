import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ApplyRequest, Hash, Notice, ObjectStore, RunRecord } from '@anabranch/core'
import { entryAt } from '@anabranch/trees'
import { withoutPrivate } from '../privacy/hold-back.ts'
import type { ApplyDeps } from './feature.ts'
import type { Folder } from './folder-access.ts'
import { listPaths } from './preview.ts'

/** Warns of ignored files that the user's own `git add` would take once the folder holds the tree `to`. */
export async function exposureWarnings(
  deps: ApplyDeps,
  run: RunRecord,
  { objects, folder, to }: { objects: ObjectStore; folder: Folder; to: Hash },
  { environment }: ApplyRequest,
): Promise<Notice[]> {
  if (folder.tree === to) return []
  const files = await deps.privacy.privateFilesOf(run, { environment }, objects)
  const { heldBack } = await withoutPrivate(files, { objects, from: folder.tree, to })
  const written = heldBack.filter(({ path }) => entryAt(objects, to, path))
  const unignored = new Set([
    ...files.unignoredBetween(folder.tree, to).filter((path) => existsSync(join(folder.path, path))),
    ...written
      .filter(({ path, source }) => path === source && !files.isIgnoredIn(to, path))
      .map(({ path }) => path),
  ])
  const copies = written.filter(({ path, source }) => path !== source)
  const warnings: Notice[] = []
  if (unignored.size > 0) {
    const message = `With this change, git no longer ignores ${listPaths([...unignored].sort())}. Put the rule back before you run \`git add\`.`
    warnings.push({ code: 'no-longer-ignored', message })
  }
  if (copies.length > 0) {
    const named = listPaths(copies.map(({ path, source }) => `${path} (from ${source})`))
    const message = `The content of an ignored file is in ${named}. Look before you commit.`
    warnings.push({ code: 'copy-of-ignored', message })
  }
  return warnings
}

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Notice } from '@anabranch/core'
import { below } from '@anabranch/trees'
import { copyAll, linkKeyOf, tryLink, unreadableNotice } from '../disk/copy.ts'
import { openParents, statOf } from '../disk/entries.ts'
import type { StoredOrigin } from '../project/origin.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { isOnlyInSandbox } from '../sandbox/sandbox.ts'

/** Copies a branch's untracked files beside its tree, which wins. Returns the topmost paths that it made. */
export async function copyBesideTree(untracked: UntrackedFiles, root: string, signal: AbortSignal) {
  const paths: string[] = []
  const notices: Notice[] = []
  const copies = new Map<string | null, string>()
  const directories = [{ directory: '', made: false }]
  for (const { directory, made } of directories) {
    for (const name of new Set(untracked.list(directory))) {
      await pace()
      signal.throwIfAborted()
      const path = below(directory, name)
      const [source, target] = [untracked.locate(path), join(root, path)]
      if (source === null) continue
      const taken = made ? null : statOf(target)
      const stats = statOf(source)
      if (stats?.isDirectory()) {
        if (!taken) mkdirSync(target)
        if (!taken || taken.isDirectory()) directories.push({ directory: path, made: !taken })
      } else if (!taken) {
        const key = stats && linkKeyOf(stats)
        const twin = copies.get(key)
        if (!twin || !tryLink(twin, target))
          await copyAll(source, target, { onUnreadable: () => notices.push(unreadableNotice(path)) })
        if (key) copies.set(key, target)
      }
      if (!made && !taken) paths.push(path)
    }
  }
  return { paths, notices }
}

/** A pinned repository borrows the project's git objects, and may name them as only a sandbox sees them. */
export function findGitObjects(root: string, { repositories }: StoredOrigin) {
  for (const { path, objectFolders } of repositories) {
    const info = join(root, path, 'objects/info')
    if (!openParents(root, `${path}/objects/info/alternates`)) continue
    const file = join(info, 'alternates')
    const others = statOf(file)?.isFile() ? readFileSync(file, 'utf8').split('\n') : []
    const lines = new Set([...objectFolders, ...others.filter((line) => line && !isOnlyInSandbox(line))])
    // A command may have made it a symlink, which must not be written through.
    rmSync(file, { force: true, recursive: true })
    writeFileSync(file, [...lines].map((line) => `${line}\n`).join(''))
  }
}

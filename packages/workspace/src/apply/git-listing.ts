import type { ObjectStore } from '@anabranch/core'
import { GIT_MODES } from '../diff/git-format.ts'
import { pace } from '../disk/pace.ts'
import { splitAtNul } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'
import { editTree, storeFile, type TreeEdit } from '../tree/edit.ts'
import { EMPTY_TREE, type FileEntry } from '../tree/listing.ts'
import type { GitTarget } from './git-target.ts'

export interface GitFile {
  /** From the project's root. */
  readonly path: string
  readonly mode: string
  readonly id: string
}

/** Reads `ls-tree` or `ls-files --stage`, which differ in the column of the id. */
export function parseListing(output: string, prefix: string, idColumn: number): GitFile[] {
  return splitAtNul(output).flatMap((line) => {
    const tab = line.indexOf('\t')
    const [columns, path] = [line.slice(0, tab).split(' '), line.slice(tab + 1)]
    if (!path.startsWith(prefix)) return []
    return { path: path.slice(prefix.length), mode: columns[0] as string, id: columns[idColumn] as string }
  })
}

const typeOf = (mode: string): FileEntry['type'] =>
  mode === GIT_MODES.symlink ? 'symlink' : mode === GIT_MODES.executable ? 'executable' : 'file'

export async function treeOf(
  objects: ObjectStore,
  git: GitTarget,
  files: readonly GitFile[],
  variables?: Variables,
) {
  const input = files.map(({ id }) => `${id}\n`).join('')
  const output = await git.bytes(['cat-file', '--batch=%(objectsize)'], { input, variables })
  const edits: TreeEdit[] = []
  let at = 0
  for (const { path, mode } of files) {
    await pace()
    const start = output.indexOf('\n', at) + 1
    const size = Number(output.toString('utf8', at, start))
    if (Number.isNaN(size)) throw new Error(`Git has no content for ${path}.`)
    edits.push([path, storeFile(objects, output.subarray(start, start + size), typeOf(mode))])
    at = start + size + 1
  }
  return editTree(objects, EMPTY_TREE, edits)
}

import { pace } from '@anabranch/concurrency'
import type { ObjectStore } from '@anabranch/core'
import {
  ancestorsOf,
  EMPTY_TREE,
  editTree,
  type FileEntry,
  GIT_MODES,
  isLarge,
  storeChunks,
  storeFile,
  type TreeEdit,
} from '@anabranch/trees'
import { splitAtNul } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'
import type { Git } from './git-target.ts'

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

/** Tells whether a file is on, above or below the path of any of these. */
export function nearAnyOf(files: readonly { path: string }[]) {
  const paths = new Set(files.map(({ path }) => path))
  const above = new Set([...paths].flatMap(ancestorsOf))
  return ({ path }: GitFile) => above.has(path) || [path, ...ancestorsOf(path)].some((at) => paths.has(at))
}

export const SUBMODULE = '160000'

const typeOf = (mode: string): FileEntry['type'] =>
  mode === GIT_MODES.symlink ? 'symlink' : mode === GIT_MODES.executable ? 'executable' : 'file'

export async function treeOf(
  objects: ObjectStore,
  git: Git,
  files: readonly GitFile[],
  variables?: Variables,
) {
  if (files.length === 0) return EMPTY_TREE
  const catFile = (option: string, chosen: readonly GitFile[]) =>
    git.bytes(['cat-file', `${option}=%(objectsize)`], {
      input: chosen.map(({ id }) => `${id}\n`).join(''),
      variables,
    })
  const sizes = (await catFile('--batch-check', files)).toString().split('\n')
  const large = new Set(files.filter((_, index) => isLarge({ size: Number(sizes[index]) })))
  const edits: TreeEdit[] = []
  for (const { path, mode, id } of large) {
    edits.push([
      path,
      await storeChunks(objects, git.stream(['cat-file', 'blob', id], variables), typeOf(mode)),
    ])
  }
  const small = files.filter((file) => !large.has(file))
  const output = await catFile('--batch', small)
  let at = 0
  for (const { path, mode } of small) {
    await pace()
    const start = output.indexOf('\n', at) + 1
    const size = Number(output.toString('utf8', at, start))
    if (Number.isNaN(size)) throw new Error(`Git has no content for ${path}.`)
    edits.push([path, storeFile(objects, output.subarray(start, start + size), typeOf(mode))])
    at = start + size + 1
  }
  return editTree(objects, EMPTY_TREE, edits)
}

import { readFile } from 'node:fs/promises'
import { AnabranchError, type Files, formatBytes, type RunId } from '@anabranch/core'
import { editTree, entryAt, isInLeftOutFolder, isLeftOut, storeFile, whyLeftOut } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { FileView } from '../api/types.ts'
import { ignoresCase, namesClash, twinIn } from '../disk/letter-case.ts'
import type { UntrackedWrite } from '../layers/written.ts'
import { loadOrigin } from '../project/origin.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { gitIndex, repositoriesInBranch } from '../snapshot/git-index.ts'
import { ignoredBy, type OuterRules } from '../snapshot/ignore-rules.ts'
import { type BranchFiles, type Resolved, resolvePath } from './resolve.ts'
import { globFiles, grepFiles, noSuchFile } from './search.ts'

/** A file tool holds a file in memory whole. */
const MAX_BYTES = 50_000_000

const isDirectory = (given: string) =>
  new AnabranchError('is-a-directory', `${given || 'The project'} is a directory, not a file.`, {
    hint: 'Name a file in it, or list it with a glob.',
  })

const tooLarge = (given: string, size: number, limit: number) =>
  new AnabranchError(
    'file-too-large',
    `${given} is ${formatBytes(size)}, over the ${formatBytes(limit)} limit.`,
    {
      hint: 'Use a shell command for a file of this size.',
      kind: 'too-large',
    },
  )

/** Whether a write belongs in the tree, by the same rules as a snapshot. */
async function belongsInTree(
  { objects, tree, untracked }: BranchFiles,
  outer: OuterRules,
  { kind, path }: Resolved,
) {
  if (kind === 'tracked') return true
  if (path.split('/').includes('.git') || isInLeftOutFolder(objects, tree, path)) return false
  if (!ignoredBy(objects, tree, outer)(path)) return true
  // The next command's snapshot reports an index that cannot be read.
  return gitIndex(repositoriesInBranch(untracked.locate, outer.prefix), () => {}).has(path, false)
}

/** The files under one root. */
export interface Area {
  readonly files: Files
  readonly roots: readonly string[]
  /** Where false, every write is an untracked one. */
  readonly tracks: boolean
  untracked(): Promise<UntrackedFiles>
  writeUntracked(write: UntrackedWrite): Promise<Files>
}

export function openView(context: Context, run: RunId, area: Area): FileView {
  const { files, roots, tracks } = area
  const { objects, limits } = context
  const limit = Math.min(limits.fileBytes, MAX_BYTES)

  function missing(given: string, path: string) {
    const entry = entryAt(objects, files.tree, path)
    if (!isLeftOut(entry)) return noSuchFile(given)
    return new AnabranchError('left-out', `${given} was not recorded, since ${whyLeftOut(objects, entry)}.`, {
      hint: 'Its content is not in this branch. Make it again if you need it.',
      kind: 'not-found',
    })
  }

  const branchFiles = async () => ({
    objects,
    tree: files.tree,
    untracked: await area.untracked(),
    roots,
    tracks,
  })

  return {
    async stat(given) {
      const { path, kind, isLink } = resolvePath(await branchFiles(), given)
      return { path, kind, isLink }
    },

    async read(given) {
      const file = resolvePath(await branchFiles(), given)
      if (file.kind === 'missing') throw missing(given, file.path)
      if (file.kind === 'directory') throw isDirectory(given)
      const { size } = file.kind === 'tracked' ? file.entry : file
      if (size > limit) throw tooLarge(given, size, limit)
      if (file.kind === 'tracked') return { path: file.path, bytes: objects.read(file.entry.hash) }
      return { path: file.path, bytes: await readFile(file.place) }
    },

    async write(given, bytes) {
      if (bytes.length > limit) throw tooLarge(given, bytes.length, limit)
      const branch = await branchFiles()
      const file = resolvePath(branch, given)
      if (file.kind === 'directory' || given.endsWith('/')) throw isDirectory(given)
      const twin =
        file.kind === 'missing' && ignoresCase(context.root) && twinIn(objects, files.tree, file.path)
      if (twin) throw namesClash(given, `Spell it as ${twin} is spelled, or choose another name.`)
      const tracked = tracks && (await belongsInTree(branch, loadOrigin(context, run).rules, file))
      const { path } = file
      const executable =
        file.kind === 'tracked'
          ? file.entry.type === 'executable'
          : file.kind === 'untracked' && file.executable
      if (!tracked) return { path, files: await area.writeUntracked({ path, bytes, executable }) }
      const tree = objects.batch(() =>
        editTree(objects, files.tree, [
          [path, storeFile(objects, bytes, executable ? 'executable' : 'file')],
        ]),
      )
      return { path, files: { tree, layers: files.layers } }
    },

    glob: async (pattern, under = '') => globFiles(await branchFiles(), pattern, under),
    grep: async (pattern, under = '', signal, options) =>
      grepFiles(await branchFiles(), pattern, under, signal, options),
  }
}

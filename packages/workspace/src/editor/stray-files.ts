import { join, posix } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, Notice, ObjectStore } from '@anabranch/core'
import { changedFiles, editTree, entryAt, type FileChange, parentOf, type TreeEdit } from '@anabranch/trees'
import { gitIndex, repositoriesInBranch } from '../snapshot/git-index.ts'
import { IGNORE_FILE, ignoreRules, NO_OUTER_RULES, type OuterRules } from '../snapshot/ignore-rules.ts'
import type { WalkRequest } from '../snapshot/walk.ts'

/** What editors and file managers leave beside a person's files, as `.gitignore` patterns. */
const SCRATCH = {
  backups: '*~ !*~/',
  // Vim tests whether it may write by making a file named 4913, or the next free of 5036, 5159 and so on.
  vim: '.*.sw[a-px] .sw[a-p] *.sw[op] .netrwhist 4913 5036 5159 5282',
  emacs: '\\#*# .#* *_flymake.* flycheck_* .*.~undo-tree~',
  jetbrains: '*___jb_tmp___ *___jb_old___ *___jb_bak___ **/.idea/workspace.xml **/.idea/shelf/',
  otherEditors:
    '.*.kate-swp .goutputstream-* .subl*.tmp *.sublime-workspace *.crswap *.vsctmp *.sb-????????-??????',
  office: '.~lock.*# ~$*',
  macOS: '.DS_Store ._* .AppleDouble/ Icon\r\r',
  windows: 'Thumbs.db ehthumbs.db [Dd]esktop.ini *:Zone.Identifier',
  linux: '.directory .fuse_hidden* .nfs????????????????* .Trash-*/',
}

/** An IDE makes these when it opens a folder. Where the project has one, what is added to it is meant. */
const IDE_FOLDER = /^(.*\/)?\.(idea|vs)(?=\/)/

const scratchRules = ignoreRules(NO_OUTER_RULES).with(
  '',
  Object.values(SCRATCH).join(' ').replaceAll(' ', '\n'),
)

const identityOf = ({ path, before, after }: FileChange) =>
  `${(before ?? after)?.hash} ${posix.basename(path)}`

/** The rules of the `.gitignore` files that were deleted, outermost first. */
function deletedRules(objects: ObjectStore, outer: OuterRules, deleted: readonly FileChange[]) {
  let rules = ignoreRules({ ...outer, sources: [] })
  for (const { path, before } of deleted.toSorted((a, b) => a.path.length - b.path.length)) {
    if (before && posix.basename(path) === IGNORE_FILE)
      rules = rules.with(parentOf(path), Buffer.from(objects.read(before.hash)).toString())
  }
  return rules
}

/**
 * Takes out of a folder's tree the files that are new since `from` but no edit: scratch files, and ignored files
 * whose `.gitignore` was deleted, as when `rm -rf` reaches it before `.env`. What was moved or added to git stays.
 */
export async function withoutStrayFiles(
  objects: ObjectStore,
  { root, rules: outer }: Pick<WalkRequest, 'root' | 'rules'>,
  from: Hash,
  found: Hash,
) {
  const changes = await changedFiles(objects, from, found)
  const deleted = changes.filter(({ after }) => !after)
  const moved = new Set(deleted.map(identityOf))
  const rules = deletedRules(objects, outer, deleted)
  const notices: Notice[] = []
  const index = gitIndex(
    repositoriesInBranch((path) => join(root, path), outer.prefix),
    (notice) => notices.push(notice),
  )
  const stray: TreeEdit[] = []
  const scratch: string[] = []
  for (const change of changes) {
    const { path, before } = change
    if (before || moved.has(identityOf(change))) continue
    await pace()
    const ideFolder = IDE_FOLDER.exec(path)?.[0]
    const isScratch = scratchRules.ignores(path, false) || (ideFolder && !entryAt(objects, from, ideFolder))
    if (!(isScratch || rules.ignores(path, false)) || (await index.has(path, false))) continue
    stray.push([path, null])
    if (isScratch) scratch.push(path)
  }
  return { tree: stray.length > 0 ? editTree(objects, found, stray) : found, scratch, notices }
}

import { isUtf8 } from 'node:buffer'
import {
  AnabranchError,
  type BranchRecord,
  counted,
  type EditFiles,
  type Files,
  headline,
  type StepRecord,
} from '@anabranch/core'
import {
  admitFork,
  checkHasFiles,
  composeInstruction,
  createFork,
  type Kernel,
  launch,
  type Records,
  resolvePoint,
  scopeOf,
  textBlock,
} from '@anabranch/graph'
import { countChanges, editTree, entryAt, isLarge, readablePatch } from '@anabranch/trees'
import { fileEntryAt } from '../inspect/files.ts'
import { checkPathsFree } from '../inspect/stat.ts'

/** A longer patch would cost more context than reading the files again. */
const LONGEST_TOLD_PATCH = 12_000
const MOST_TOLD_PATHS = 200

async function applyEdit(
  kernel: Kernel,
  step: StepRecord,
  files: Files,
  { path, text }: EditFiles['files'][number],
): Promise<Files> {
  const { objects } = kernel.store
  if (text === null) {
    fileEntryAt(kernel, step, path)
    return { tree: editTree(objects, files.tree, [[path, null]]), layers: files.layers }
  }
  const view = kernel.workspace.view(scopeOf(kernel, { id: step.branch, run: step.run }), files)
  const old = entryAt(objects, files.tree, (await view.stat(path)).path)
  if (old && old.type !== 'directory' && (old.leftOut || isLarge(old) || !isUtf8(objects.read(old.hash)))) {
    throw new AnabranchError(
      'not-text',
      `"${path}" is too large, not recorded or not UTF-8 text, so editing it as text would damage it.`,
      {
        hint: 'Ask the agent to change it, or edit it in your folder and update the branch from there.',
      },
    )
  }
  return (await view.write(path, Buffer.from(text))).files
}

/** The block that tells the agent what a person changed. */
export async function noteForAgent(
  records: Records,
  from: Files,
  to: Files,
  edits: readonly { path: string; removed: boolean }[],
  lead = 'The user changed these files by hand. Keep their changes:',
) {
  const patch = await readablePatch(records.store.objects, from.tree, to.tree)
  const lines = [
    lead,
    ...edits.slice(0, MOST_TOLD_PATHS).map(({ path, removed }) => `- ${path}${removed ? ' (removed)' : ''}`),
    ...(edits.length > MOST_TOLD_PATHS ? [`- and ${edits.length - MOST_TOLD_PATHS} more`] : []),
    ...(patch.length > 0 && patch.length <= LONGEST_TOLD_PATCH
      ? ['', Buffer.from(patch).toString().trimEnd()]
      : []),
  ]
  // A file's content must not be able to end the note and pass for the user's words.
  return textBlock(`<edit>\n${lines.join('\n').replaceAll('</edit>', '<\\/edit>')}\n</edit>`)
}

/** Forks after a step with an `edit` step, which holds the changed files and tells the agent of them. */
export async function forkWithEdit(kernel: Kernel, given: string, request: EditFiles): Promise<BranchRecord> {
  const { step, branch } = resolvePoint(kernel, given)
  checkHasFiles(step)
  const { prompt, options, files: edits } = request
  const instruction =
    prompt === undefined
      ? null
      : await composeInstruction(kernel, step.run, { origin: 'person', prompt, options })
  const group = await admitFork(kernel, step, branch, request)

  if (request.replace === false) await checkPathsFree(kernel, step, edits)
  let files: Files = step
  for (const edit of edits) files = await applyEdit(kernel, step, files, edit)
  if (files.tree === step.tree && files.layers === step.layers) {
    throw new AnabranchError('nothing-changed', 'The edit changes nothing.', {
      hint: 'Change the text, or fork without an edit.',
    })
  }
  const what = edits.length === 1 ? (edits[0]?.path ?? '') : counted(edits.length, 'file')
  const told = edits.map(({ path, text }) => ({ path, removed: text === null }))
  const first = {
    kind: 'edit' as const,
    name: `You edited ${what}`,
    content: { blocks: [await noteForAgent(kernel, step, files, told)] },
    files,
    detail: {
      origin: 'person' as const,
      changes: await countChanges(kernel.store.objects, step.tree, files.tree),
    },
  }
  const label = request.label ?? (instruction ? undefined : `edited: ${headline(what, 32)}`)
  return launch(kernel, () => createFork(kernel, step, group, { instruction, label, options }, first))
}

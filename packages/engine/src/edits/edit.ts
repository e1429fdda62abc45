import { isUtf8 } from 'node:buffer'
import {
  AnabranchError,
  type BranchRecord,
  type EditFiles,
  type Files,
  headline,
  type StepRecord,
} from '@anabranch/core'
import { checkHasFiles, resolvePoint, scopeAt } from '@anabranch/graph'
import { editTree, fileAt, isLarge } from '@anabranch/trees'
import { fileEntryAt } from '../inspect/files.ts'
import { checkChanged, draftEdit } from './edit-step.ts'
import type { EditsDeps } from './edits.ts'
import { checkPathsFree } from './free-paths.ts'

async function applyEdit(
  deps: EditsDeps,
  step: StepRecord,
  files: Files,
  { path, text }: EditFiles['files'][number],
): Promise<Files> {
  const { objects } = deps.store
  if (text === null) {
    fileEntryAt(deps, step, path)
    return { tree: editTree(objects, files.tree, [[path, null]]), layers: files.layers }
  }
  const view = deps.workspace.view(scopeAt(deps, step), files)
  const old = fileAt(objects, files.tree, (await view.stat(path)).path)
  if (old && (old.leftOut || isLarge(old) || !isUtf8(objects.read(old.hash)))) {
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

/** Forks after a step with an `edit` step, which holds the changed files and tells the agent of them. */
export async function forkWithEdit(
  deps: EditsDeps,
  given: string,
  request: EditFiles,
): Promise<BranchRecord> {
  const { step, branch } = resolvePoint(deps, given)
  checkHasFiles(step)
  const { prompt, options, files: edits } = request
  const instruction =
    prompt === undefined
      ? null
      : await deps.launcher.composeInstruction(step.run, { origin: 'person', prompt, options })
  const group = await deps.launcher.admitFork(step, branch, request)

  if (request.replace === false) await checkPathsFree(deps, step, edits)
  let files: Files = step
  for (const edit of edits) files = await applyEdit(deps, step, files, edit)
  const paths = edits.map(({ path, text }) => ({ path, removed: text === null }))
  const lead = 'The user changed these files by hand. Keep their changes:'
  checkChanged(step, files, 'The edit changes nothing.', 'Change the text, or fork without an edit.')
  const { draft, what } = await draftEdit(
    deps,
    step,
    {
      files,
      paths,
      lead,
      name: (what) => `You edited ${what}`,
    },
    branch,
  )
  const label = request.label ?? (instruction ? undefined : `edited: ${headline(what, 32)}`)
  return deps.launcher.launchFork(step, group, { instruction, label, options, first: [draft] })
}

import type { BranchId } from '@anabranch/core'
import { EMPTY_PROJECT_PATH } from '@anabranch/workspace'
import { recordFolder } from '../apply/folder-access.ts'
import { environmentOf, scopeOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { appendStep, appendToolResult, type ToolAnswer, textBlock } from '../record/append.ts'
import { openCalls } from '../record/calls.ts'
import { runOf } from '../record/resolve.ts'
import { recordSettings } from '../runs/settings.ts'

const handover = (project: string | null) =>
  `<update>\nThe conversation so far was held with another agent, whose tools you do not have. ${
    project
      ? `Your files are the project's folder, ${project}, as it is now, so they may differ from what is shown above.`
      : `None of its files are here: you start in an empty folder, ${EMPTY_PROJECT_PATH}.`
  }\n</update>`

/** Like the log's own steps it has no files, so a fork of it must take the project's too. */
const NOT_RUN: ToolAnswer = {
  content: "Not run: this call was another agent's.",
  failed: true,
  detail: { notRun: true, badge: 'not run', imported: true },
}

/**
 * Runs in a branch's loop, before anything else, when its head is an imported step. A log holds no
 * files, so the branch takes the project's. Calls that the log left open are answered, never run.
 */
export async function prepareImportedFork(engine: Engine, id: BranchId): Promise<void> {
  const { store, workspace } = engine
  const branch = store.branches.get(id)
  const run = runOf(engine, branch.run)
  const { project } = run
  const folder = project === null ? null : await recordFolder(engine, run, environmentOf(engine, branch))
  const { tree } = folder?.step ?? run.start
  const notices = [...(folder?.notices ?? [])]
  const files = await workspace.refreshIgnored(scopeOf(engine, branch), { tree, layers: null })

  store.transaction(() => {
    // The project's own instructions are in the system text, and can only now be read.
    const { provider, model, effort } = engine.history.settings(store.branches.get(id).settings)
    store.branches.update(id, {
      settings: recordSettings(engine, { provider, model, effort }, project, tree),
    })
    for (const call of openCalls(engine.history.at(branch.head))) appendToolResult(engine, id, call, NOT_RUN)
    appendStep(engine, id, {
      kind: 'edit',
      name: project ? "Take the folder's files" : 'Start without files',
      content: { blocks: [textBlock(handover(project))] },
      files,
      // Gives forks of a log, and the folder itself, a common base to merge from.
      merged: folder ? [folder.step.id] : [],
      detail: { origin: 'engine', ...(notices.length > 0 && { notices }) },
    })
  })
}

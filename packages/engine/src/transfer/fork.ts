import type { BranchId } from '@anabranch/core'
import { EMPTY_PROJECT_PATH } from '@anabranch/workspace'
import { environmentOf, scopeOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { appendStep, textBlock } from '../record/append.ts'
import { recordSettings } from '../runs/settings.ts'

const handover = (project: string | null) =>
  `<update>\nThe conversation so far was held with another agent, whose tools you do not have. ${
    project
      ? `Your files are the project's folder, ${project}, as it is now, so they may differ from what is shown above.`
      : `None of its files are here: you start in an empty folder, ${EMPTY_PROJECT_PATH}.`
  }\n</update>`

/**
 * Runs in a branch's loop, before anything else, when its head is an imported step. A log holds no
 * files, so the branch takes the project's. Calls that the log left open are answered, never run.
 */
export async function prepareImportedFork(engine: Engine, id: BranchId): Promise<void> {
  const { store, workspace } = engine
  const branch = store.branches.get(id)
  const scope = scopeOf(engine, branch)
  const { project } = scope
  const head = store.steps.get(branch.head)
  const options = { variables: environmentOf(engine, branch).shell }
  const { tree, notices } = project
    ? await workspace.snapshotFolder(project, head.tree, options)
    : { tree: head.tree, notices: [] }
  const files = await workspace.refreshIgnored(scope, { tree, layers: null })

  store.transaction(() => {
    // The project's own instructions are in the system text, and can only now be read.
    const { provider, model, effort } = engine.history.settings(store.branches.get(id).settings)
    store.branches.update(id, {
      settings: recordSettings(engine, { provider, model, effort }, project, tree),
    })
    appendStep(engine, id, {
      kind: 'edit',
      name: project ? "Take the folder's files" : 'Start without files',
      content: { blocks: [textBlock(handover(project))] },
      files,
      detail: { origin: 'engine', ...(notices.length > 0 && { notices }) },
    })
  })
}

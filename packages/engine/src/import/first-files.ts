import { textBlock } from '@anabranch/conversation'
import type { BranchRecord } from '@anabranch/core'
import { type FileSource, runOf, scopeOf } from '@anabranch/graph'
import { EMPTY_PROJECT_PATH } from '@anabranch/workspace'
import type { ImportsDeps } from './feature.ts'

const handover = (project: string | null) =>
  `<update>\nThe conversation so far was held with another agent, whose tools you do not have. ${
    project
      ? `Your files are the project's folder, ${project}, as it is now, so they may differ from what is shown above.`
      : `None of its files are here: you start in an empty folder, ${EMPTY_PROJECT_PATH}.`
  }\n</update>`

/** A log holds no files, so a branch that goes on from it takes the project's. */
export async function takeFolderFiles(deps: ImportsDeps, branch: BranchRecord): ReturnType<FileSource> {
  const { agent, apply } = deps
  const { objects } = deps.store
  const run = runOf(deps, branch.run)
  const { project } = run
  const folder = project === null ? null : await apply.recordFolder(run, deps.environments.of(branch))
  const { tree } = folder?.step ?? run.start
  const notices = [...(folder?.notices ?? [])]
  const files = await deps.workspace.refreshIgnored(scopeOf(deps, branch), { tree, layers: null })
  const view = deps.drivers.openHandle(branch).view(files)
  const setup = await agent.setups.read(project, deps.environments.of(branch), view)
  notices.push(...setup.notices)
  const { settings } = deps.store.branches.get(branch.id)
  const { provider, model, effort, agent: external } = deps.history.settings(settings)
  return {
    // The project's own instructions are in the system text, and can only now be read.
    settings: external
      ? settings
      : objects.writeJson(agent.settingsFor({ provider, model, effort }, { project, setup })),
    draft: {
      kind: 'edit',
      name: project ? "Take the folder's files" : 'Start without files',
      content: { blocks: [textBlock(handover(project))] },
      files,
      // Gives forks of a log, and the folder itself, a common base to merge from.
      merged: folder ? [folder.step.id] : [],
      detail: { origin: 'engine', ...(notices.length > 0 && { notices }) },
    },
  }
}

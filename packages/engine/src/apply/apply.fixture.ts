import { readFiles, writeFiles } from '@anabranch/testkit'
import { harness } from '../engine.fixture.ts'
import { followPlan, plan } from '../merging/merge.fixture.ts'
import { redoOperation, undoOperation } from '../operations/index.ts'
import { applyStep, driftOf, makeGitBranch, updateBranch } from './index.ts'

export { bash, numbered, write } from '../merging/merge.fixture.ts'

export const doing = (...calls) => plan('Did it.', ...calls)

/** A finished branch that made these calls on a project. `prepare` sees the folder before the run does. */
export async function worked(files, calls, { prepare, project: given, ...options } = {}) {
  const app = await harness({ files, respond: followPlan, ...options })
  const project = given ?? app.project
  await prepare?.(project)
  const root = await app.run(doing(...calls), { label: 'work', project })
  return {
    app,
    root,
    project,
    folder: () => readFiles(project, { skip: ['.git'] }),
    byHand: (changes) => writeFiles(project, changes),
    apply: (request = {}, branch = root) => applyStep(app.engine, branch.id, request),
    update: (request = {}, branch = root) => updateBranch(app.engine, branch.id, request),
    commit: (request = {}, branch = root) =>
      makeGitBranch(app.engine, branch.id, { name: 'work', ...request }),
    drift: async (branch = root) => (await driftOf(app.engine, branch.id)).counts.files,
    undo: (scope = { run: root.run }) => undoOperation(app.engine, scope),
    redo: () => redoOperation(app.engine, { run: root.run }),
  }
}

export const kindsOf = ({ conflicts }) => Object.fromEntries(conflicts.map(({ path, kind }) => [path, kind]))

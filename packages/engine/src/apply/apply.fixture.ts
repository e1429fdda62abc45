import { readFiles, writeFiles } from '@anabranch/testkit'
import { harness } from '../engine.fixture.ts'
import { followPlan, plan } from '../suite/merge/merge.fixture.ts'

export { bash, numbered, write } from '../suite/merge/merge.fixture.ts'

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
    apply: (request = {}, branch = root) => app.engine.apply.apply(branch.id, request),
    update: (request = {}, branch = root) => app.engine.apply.update(branch.id, request),
    commit: (request = {}, branch = root) =>
      app.engine.apply.gitBranch(branch.id, { name: 'work', ...request }),
    drift: async (branch = root) => (await app.engine.apply.drift(branch.id)).counts.files,
    undo: (scope = { run: root.run }) => app.kernel.operations.undoOperation(scope),
    redo: () => app.kernel.operations.redoOperation({ run: root.run }),
  }
}

export const kindsOf = ({ conflicts }) => Object.fromEntries(conflicts.map(({ path, kind }) => [path, kind]))

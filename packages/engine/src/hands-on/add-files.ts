import { type AddFiles, AnabranchError, counted, type Files, type StepRecord } from '@anabranch/core'
import { scopeOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { checkHasFiles } from '../inspect/has-files.ts'
import { checkPathsFree } from '../inspect/stat.ts'
import { resolveBranch } from '../record/resolve.ts'
import { appendEdit, headOf } from './edit-step.ts'

/** Writes files over a branch's head as one `edit` step. A running branch takes it between two model calls. */
export async function addFiles(engine: Engine, given: string, request: AddFiles): Promise<StepRecord> {
  const branch = resolveBranch(engine, given)
  return engine.loops.atRest(branch.id, async () => {
    const head = headOf(engine, branch.id)
    checkHasFiles(head)
    if (request.replace === false) await checkPathsFree(engine, head, request.files)
    let files: Files = head
    for (const { path, base64 } of request.files) {
      const view = engine.workspace.view(scopeOf(engine, branch), files)
      files = (await view.write(path, Buffer.from(base64, 'base64'))).files
    }
    if (files.tree === head.tree && files.layers === head.layers) {
      throw new AnabranchError('nothing-changed', 'The branch has these files already.', {
        hint: 'Nothing was recorded.',
      })
    }
    const [first, second] = request.files
    return appendEdit(engine, branch.id, {
      files,
      name: () => `You added ${second ? counted(request.files.length, 'file') : first?.path}`,
      lead: 'The user added these files:',
    })
  })
}

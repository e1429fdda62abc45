import { type AddFiles, counted, type Files, type StepRecord } from '@anabranch/core'
import { checkHasFiles, headOf, resolveBranch, scopeOf } from '@anabranch/graph'
import { appendEdit, checkChanged } from './edit-step.ts'
import type { EditsDeps } from './edits.ts'
import { checkPathsFree } from './free-paths.ts'

/** Writes files over a branch's head as one `edit` step. A running branch takes it between two model calls. */
export async function addFiles(deps: EditsDeps, given: string, request: AddFiles): Promise<StepRecord> {
  const branch = resolveBranch(deps, given)
  return deps.scheduler.withLock(branch.id, async () => {
    const head = headOf(deps, branch.id)
    checkHasFiles(head)
    if (request.replace === false) await checkPathsFree(deps, head, request.files)
    let files: Files = head
    for (const { path, base64 } of request.files) {
      const view = deps.workspace.view(scopeOf(deps, branch), files)
      files = (await view.write(path, Buffer.from(base64, 'base64'))).files
    }
    checkChanged(head, files, 'The branch has these files already.', 'Nothing was recorded.')
    const [first, second] = request.files
    return appendEdit(deps, branch.id, {
      files,
      name: () => `You added ${second ? counted(request.files.length, 'file') : first?.path}`,
      lead: 'The user added these files:',
    })
  })
}

import { type AddFiles, counted, type Files, type StepRecord } from '@anabranch/core'
import { checkHasFiles, headOf, type Kernel, resolveBranch, scopeOf } from '@anabranch/graph'
import { checkPathsFree } from '../inspect/stat.ts'
import { appendEdit, checkChanged } from './edit-step.ts'

/** Writes files over a branch's head as one `edit` step. A running branch takes it between two model calls. */
export async function addFiles(kernel: Kernel, given: string, request: AddFiles): Promise<StepRecord> {
  const branch = resolveBranch(kernel, given)
  return kernel.scheduler.withLock(branch.id, async () => {
    const head = headOf(kernel, branch.id)
    checkHasFiles(head)
    if (request.replace === false) await checkPathsFree(kernel, head, request.files)
    let files: Files = head
    for (const { path, base64 } of request.files) {
      const view = kernel.workspace.view(scopeOf(kernel, branch), files)
      files = (await view.write(path, Buffer.from(base64, 'base64'))).files
    }
    checkChanged(head, files, 'The branch has these files already.', 'Nothing was recorded.')
    const [first, second] = request.files
    return appendEdit(kernel, branch.id, {
      files,
      name: () => `You added ${second ? counted(request.files.length, 'file') : first?.path}`,
      lead: 'The user added these files:',
    })
  })
}

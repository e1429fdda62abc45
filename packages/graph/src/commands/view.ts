import type { BranchId, BranchRecord, Files } from '@anabranch/core'
import type { FileView } from '@anabranch/workspace'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf, scopeOf } from '../record/branch-info.ts'
import { withoutHidden } from '../secrets/hidden-files.ts'
import { checkUnmasked } from '../secrets/secrets.ts'
import { secretsOf } from '../steps/masked.ts'

/** The files as a branch's agent may see them. `of` is a child, when these are its files. */
export function agentView(kernel: Kernel, branch: BranchRecord, files: Files, of: BranchId): FileView {
  const scope = scopeOf(kernel, { id: of, run: branch.run })
  const { hide, env } = optionsOf(kernel, branch)
  const whole = kernel.workspace.view(scope, files, environmentOf(kernel, branch).shell)
  if (hide.length + env.length === 0) return whole
  const view = hide.length > 0 ? withoutHidden(whole, scope.project, hide) : whole
  // Results are masked synchronously as they are recorded, so the secrets are loaded first.
  const load = () => kernel.secrets.load(kernel, branch, files)
  return {
    ...view,
    read: (path) => load().then(() => view.read(path)),
    grep: (...search) => load().then(() => view.grep(...search)),
    async write(path, bytes) {
      await load()
      await checkUnmasked(view, path, bytes, secretsOf(kernel, branch))
      return view.write(path, bytes)
    },
  }
}

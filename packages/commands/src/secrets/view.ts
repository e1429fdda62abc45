import { AnabranchError, type BranchId, type Files } from '@anabranch/core'
import type { FileView, Workspace } from '@anabranch/workspace'
import type { CommandOwner, Rules } from '../rules/rules.ts'
import { withoutHidden } from './hidden-files.ts'
import { markerOf, type Secret } from './mask.ts'
import type { Secrets } from './secrets.ts'

/** The model reads files masked, so writing one back whole would put the marker in the place of the real value. */
async function checkUnmasked(view: FileView, path: string, bytes: Uint8Array, secrets: readonly Secret[]) {
  const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const marked = secrets.filter(({ source }) => content.includes(markerOf(source)))
  if (marked.length === 0 || (await view.stat(path)).kind === 'missing') return
  const before = Buffer.from((await view.read(path)).bytes)
  const lost = marked.find(({ value }) => before.includes(value) && !content.includes(value))
  if (!lost) return
  throw new AnabranchError(
    'masked-value',
    `${markerOf(lost.source)} stands for a value in ${path} that you were not shown.`,
    {
      hint: 'Edit only the text around it, so that the value stays.',
    },
  )
}

/** A view of `branch`'s files that keeps the owner's hidden files and secrets from its agent. */
export function agentView(
  { workspace, secrets }: { workspace: Workspace; secrets: Secrets },
  owner: CommandOwner,
  { run, options: { hide, env }, environment }: Rules,
  files: Files,
  branch: BranchId,
): FileView {
  const whole = workspace.view({ run: run.id, project: run.project, branch }, files, environment.shell)
  if (hide.length + env.length === 0) return whole
  const view = hide.length > 0 ? withoutHidden(whole, run.project, hide) : whole
  // Results are masked synchronously as they are recorded, so the secrets are loaded first.
  const load = () => secrets.load(owner, files)
  return {
    ...view,
    read: (path) => load().then(() => view.read(path)),
    grep: (...search) => load().then(() => view.grep(...search)),
    async write(path, bytes) {
      await load()
      await checkUnmasked(view, path, bytes, secrets.of(owner))
      return view.write(path, bytes)
    },
  }
}

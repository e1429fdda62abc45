import { AnabranchError, type BranchId, type Files, newBranchId } from '@anabranch/core'
import type { FileView, Workspace } from '@anabranch/workspace'
import { optionsOf, scopeOf } from '../record/branch-info.ts'
import type { CommandOwner } from '../record/owner.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'
import { hiddenValues } from './hidden-files.ts'
import { markerOf, type Secret } from './mask.ts'

export type Secrets = ReturnType<typeof createSecrets>

/** The values of each branch's hidden files. They are kept in memory only, and a branch's list only grows. */
export function createSecrets(store: Records['store'], workspace: Workspace) {
  const known = new Map<BranchId | undefined, Map<string, Secret>>()
  const read = hiddenValues({ store }, workspace)
  const of = ({ id }: CommandOwner) => [...(known.get(id)?.values() ?? [])]
  return {
    /** As of the last `load`. */
    of,
    async load(records: Records, owner: CommandOwner, files: Files): Promise<Secret[]> {
      const { hide } = optionsOf(records, owner)
      if (hide.length === 0) {
        known.delete(owner.id)
        return []
      }
      const scope = scopeOf(records, { run: owner.run, id: owner.id ?? newBranchId() })
      const found = await read(runOf(records, owner.run), scope, files, hide)
      if (!owner.id) return found
      known.set(owner.id, new Map([...found, ...of(owner)].map((secret) => [secret.value, secret])))
      return of(owner)
    },
  }
}

/** The model reads files masked, so writing one back whole would put the marker in the place of the real value. */
export async function checkUnmasked(
  view: FileView,
  path: string,
  bytes: Uint8Array,
  secrets: readonly Secret[],
) {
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
      hint: 'Use edit_file on the text around it, so that the value stays.',
    },
  )
}

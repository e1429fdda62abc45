import type { Engine } from '@anabranch/engine'

/** The fields in which a body names branches. */
interface BranchFields {
  sources?: readonly (string | { branch: string })[]
  branches?: readonly string[]
  steps?: readonly string[]
}

/** The `open` route records edits itself. Most GETs skip this, since the explorer sends many. */
const needsSavedEdits = (key: string) =>
  key.startsWith('POST') ? !key.endsWith('/open') : /\/(log|changes|patch)$/.test(key)

/** Records what was just saved in the opened folders of the branches that a request names. */
export async function takeSavedEdits(
  editor: Engine['editor'],
  key: string,
  { params, body }: { params: Record<string, string>; body: unknown },
) {
  // An undo names no branch, and a file that was just saved is the latest thing to take back.
  if (key === 'POST /undo' || key === 'GET /operations') return editor.catchUp()
  if (!needsSavedEdits(key)) return
  const { sources = [], branches = [], steps = [] } = (body ?? {}) as BranchFields
  const merged = sources.map((source) => (typeof source === 'string' ? source : source.branch))
  await editor.catchUp([params.branch, params.step, ...merged, ...branches, ...steps])
}

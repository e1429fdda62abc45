import type { AgentName, ModelSelection, RunId } from '@anabranch/core'
import type { AccessValues } from '../access/access-values.ts'
import type { CheckChoice } from '../checks/CheckFields.tsx'
import { useDraft } from '../data/drafts.ts'
import type { Variant } from './variants.ts'

interface ForkDraft {
  rows: Variant[]
  /** Forks of each row, as typed. */
  count: string
  /** The model to use. Saved drafts have it under this name. */
  wish: ModelSelection
  /** Each row is forked once for each of these agents. Left out, the parent's agent is used. */
  agents?: readonly AgentName[]
  /** Left out, the forks keep their parent's. */
  check?: CheckChoice
  plan?: boolean
  /** What the forks get beside their parent's. */
  access?: AccessValues
}

const EMPTY: ForkDraft = { rows: [{ prompt: '' }], count: '1', wish: {} }

export const forkDraftKey = (run: RunId) => `fork.${run}`

/** One draft serves a whole run, so that what was typed stays while the user looks for the right fork point. */
export function useForkDraft(run: RunId) {
  const [draft, set, clear] = useDraft(forkDraftKey(run), EMPTY)
  // An earlier version saved each row as its prompt.
  const rows = draft.rows.map((row: Variant | string) => (typeof row === 'string' ? { prompt: row } : row))
  return [{ ...draft, rows }, set, clear] as const
}

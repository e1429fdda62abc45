import type { AgentName, ModelSelection, RunId } from '@anabranch/core'
import type { AccessValues } from '../access/access-values.ts'
import type { CheckChoice } from '../checks/CheckFields.tsx'
import { useDraft } from '../data/drafts.ts'

interface ForkDraft {
  rows: string[]
  /** Forks of each row, as typed. */
  count: string
  /** The model to use. Saved drafts have it under this name. */
  wish: ModelSelection
  /** One fork of each row for each. Left out, the parent's. */
  agents?: readonly AgentName[]
  /** Left out, the forks keep their parent's. */
  check?: CheckChoice
  plan?: boolean
  /** What the forks get beside their parent's. */
  access?: AccessValues
}

const EMPTY: ForkDraft = { rows: [''], count: '1', wish: {} }

export const forkDraftKey = (run: RunId) => `fork.${run}`

/** One draft serves a whole run, so that what was typed stays while the user looks for the right fork point. */
export const useForkDraft = (run: RunId) => useDraft(forkDraftKey(run), EMPTY)

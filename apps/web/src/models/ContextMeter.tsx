import { type Branch, isActive, type Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { ActionButton } from '../ui/Button.tsx'
import { Popover } from '../ui/Popover.tsx'
import { shortCount } from './format.ts'

/** In the inspector's heading: how full the context is at this step. */
export function ContextMeter({ step, branch }: { step: Step; branch: Branch }) {
  const input = branch.model.provider === 'demo' ? null : { params: { step: step.id } }
  const { data } = useApi('models', 'GET /steps/:step/context', input, { keepPrevious: true })
  const compact = () =>
    client.call('POST /branches/:branch/compact', { params: { branch: branch.id }, body: {} })
  if (!input || !data) return null

  const { tokens, window, compactsAt } = data
  const percent = window === null ? null : Math.min(100, Math.round((100 * tokens) / window))
  const nearlyFull = compactsAt !== null && tokens > 0.9 * compactsAt
  const trigger = (
    <button type="button" className="inline-flex items-center gap-1.5 tabular-nums hover:text-ink">
      <span title="Tokens in context">
        {tokens.toLocaleString('en-US')} tokens
        <span className={clsx(percent !== null && 'sr-only')}> in context</span>
      </span>
      {percent !== null && (
        <span
          role="img"
          aria-label={`${percent}% full`}
          className="h-1.5 w-10 overflow-hidden rounded-md bg-line"
        >
          <span
            className={clsx('block h-full min-w-0.5', nearlyFull ? 'bg-attention' : 'bg-muted')}
            style={{ width: `${percent}%` }}
          />
        </span>
      )}
    </button>
  )
  return (
    <Popover label="Context" trigger={trigger} className="flex w-80 flex-col items-start gap-2 p-3">
      <p>
        {window === null || compactsAt === null
          ? "This model's context window is not known. A summary replaces the context when the server says that it is full."
          : `${percent}% of a ${shortCount(window)}-token window. At ${shortCount(compactsAt)}, a summary replaces the context.`}
      </p>
      <p className="text-muted">The steps before a summary can still be forked, with their whole context.</p>
      {branch.head === step.id &&
        !isActive(branch) &&
        branch.agent === 'builtin' &&
        step.kind !== 'summary' && <ActionButton action={compact}>Summarize now</ActionButton>}
    </Popover>
  )
}

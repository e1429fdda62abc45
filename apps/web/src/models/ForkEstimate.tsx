import { type ForkEstimate as Estimate, formatUsd, type ModelSelection, type StepId } from '@anabranch/core'
import { TriangleAlert } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { useRun } from '../state/open-run.ts'
import { shortCount } from './format.ts'

/** The cache warms and expires without an event. */
const REFRESH_MS = 10_000

/** In the composer: what starting `count` forks here will cost. */
export function ForkEstimate({
  step,
  count,
  selection,
}: {
  step: StepId
  count: number
  selection: ModelSelection
}) {
  const input = { params: { step }, body: { count: Math.max(1, count), ...selection } }
  const scripted = useRun()?.scripted
  const { data, error } = useApi('fresh', 'POST /steps/:step/estimate', scripted ? null : input, {
    keepPrevious: true,
    refetchInterval: REFRESH_MS,
  })
  if (error) return <p className="text-sm text-muted">No estimate: {error.message}</p>
  if (!data || data.model.provider === 'demo') return null

  const { tokens, cached } = data.context
  const share = (cached?.tokens ?? 0) / Math.max(tokens, 1)
  const state = share >= 0.8 ? 'warm' : share >= 0.2 ? 'partly warm' : 'cold'
  return (
    <div className="text-sm text-muted tabular-nums">
      <p>
        <span className={state === 'cold' ? 'text-ink' : 'text-done'}>Cache {state}:</span>{' '}
        {costText(data, count)}
      </p>
      {data.loses && (
        <p className="flex gap-1.5 text-attention">
          <TriangleAlert className="mt-0.5" />
          {data.loses.tokens > 0
            ? `Another ${data.loses.cause} cannot read the ${shortCount(data.loses.tokens)} cached tokens.`
            : `Another ${data.loses.cause} shares no cache with the parent.`}
        </p>
      )}
    </div>
  )
}

function costText({ costUsd, uncachedUsd, context }: Estimate, count: number): string {
  if (costUsd === null) return `${shortCount(context.tokens)} tokens to start, at an unknown price.`
  const about = (amount: number) =>
    amount > 0 && amount < 0.005 ? 'under $0.01' : `about ${formatUsd(amount)}`
  const whom = count <= 1 ? '' : count === 2 ? ' both' : ` all ${count}`
  const saves = uncachedUsd !== null && uncachedUsd - costUsd >= 0.005
  return `${about(costUsd)} to start${whom}${saves ? `, against ${formatUsd(uncachedUsd)} uncached` : ''}.`
}

import type { Branch } from '@anabranch/core'
import { GitFork, Play } from 'lucide-react'
import { client } from '../data/client.ts'
import { goAhead } from '../state/branch-actions.ts'
import { goToForks } from '../state/go-to-forks.ts'
import { ActionButton } from '../ui/Button.tsx'
import { safeProse } from '../ui/safe-text.ts'

/** The options that a plan ended with. Each becomes a fork at a click. `brief` leaves their prompts out. */
export function PlanOptions({ branch, brief = false }: { branch: Branch; brief?: boolean }) {
  const options = branch.result?.options
  if (!options) return null
  const [first, second] = options
  const fork = async (variants: typeof options) =>
    goToForks(
      await client.call('POST /steps/:step/forks', { params: { step: branch.id }, body: { variants } }),
    )
  return (
    <fieldset aria-label="Options of the plan" className="flex min-w-0 flex-col items-start gap-1.5">
      {options.map((option) => (
        <div
          key={option.label + option.prompt}
          title={brief ? option.prompt : undefined}
          className="max-w-full"
        >
          <ActionButton icon={GitFork} className="max-w-full" action={() => fork([option])}>
            <bdi className="truncate">{safeProse(option.label)}</bdi>
          </ActionButton>
          {!brief && (
            <p className="mt-1 text-sm whitespace-pre-wrap text-muted wrap-anywhere">
              {safeProse(option.prompt)}
            </p>
          )}
        </div>
      ))}
      {first && !second && (
        <ActionButton
          variant="primary"
          icon={Play}
          title="Do it on this branch"
          action={() => goAhead(branch, first.prompt)}
        >
          Go ahead
        </ActionButton>
      )}
      {second && (
        <ActionButton variant="primary" action={() => fork(options)}>
          Fork all {options.length}
        </ActionButton>
      )}
    </fieldset>
  )
}

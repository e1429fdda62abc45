import { type Branch, type BudgetUse, counted, formatUsd } from '@anabranch/core'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { currentGraph } from '../state/open-run.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Form } from '../ui/Form.tsx'
import { ErrorNote, Loading } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { BudgetFields, limitsIn } from './BudgetFields.tsx'
import { isRaised, resumeBlocked } from './budget.ts'

export function RaiseDialog({ branch, onClose }: { branch: Branch; onClose(): void }) {
  const budgets = useApi('fresh', 'GET /branches/:branch/budgets', { params: { branch: branch.id } })
  const raise = useFormAction(async (form: FormData) => {
    const raised = budgets.data?.some((budget) => isRaised(budget, limitsIn(form, budget.branch ?? '')))
    for (const { branch: owner } of budgets.data ?? []) {
      const body = { options: limitsIn(form, owner ?? '') }
      if (owner) await client.call('PATCH /branches/:branch', { params: { branch: owner }, body })
      else await client.call('PATCH /runs/:run', { params: { run: branch.run }, body })
    }
    await resumeBlocked()
    if (!raised) showToast('No limit was raised.', { hint: 'A branch that has reached one stays blocked.' })
    onClose()
  })
  return (
    <Dialog title="Raise the budget" description={branch.result?.summary} onClose={onClose}>
      {budgets.isPending && <Loading />}
      <ErrorNote error={budgets.error} onRetry={budgets.refetch} />
      {budgets.data && (
        <Form onSubmit={raise.run}>
          {budgets.data.map((budget) => (
            <fieldset key={budget.branch ?? ''}>
              <legend className="mb-1.5">
                <span className="font-semibold">{ownerName(budget)}</span>
                <span className="text-muted tabular-nums">
                  {` · ${formatUsd(budget.spentUsd)} and ${counted(budget.steps, 'step')} so far`}
                </span>
              </legend>
              <BudgetFields limits={budget} prefix={budget.branch ?? ''} />
            </fieldset>
          ))}
          <ErrorNote error={raise.error} />
          <Button type="submit" variant="primary" className="self-end" busy={raise.pending}>
            Save and go on
          </Button>
        </Form>
      )}
    </Dialog>
  )
}

function ownerName({ branch }: BudgetUse): string {
  return branch
    ? `${currentGraph()?.branches.get(branch)?.label ?? 'A branch'} and its forks`
    : 'The whole run'
}

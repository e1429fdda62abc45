import { type Branch, needsYou } from '@anabranch/core'
import { queryClient } from '../data/queries.ts'
import { runsQuery } from '../data/runs.ts'
import { shownBranches } from '../state/open-run.ts'
import { currentSelection } from '../state/selection.ts'
import { openRun, selectBranch } from '../state/view.ts'
import { showToast } from '../ui/toasts.ts'

/** Goes round the branches that pass `test`, from the selected one. False if there is none. */
function selectNext(test: (branch: Branch) => boolean): boolean {
  const shown = shownBranches()
  const selection = currentSelection()
  const at = shown.findIndex((branch) => branch.id === selection?.branch.id)
  const next = shown.slice(at + 1).find(test) ?? shown.find(test)
  if (next) selectBranch(next.id, { reveal: true })
  return next !== undefined
}

export function selectNextNeedingYou(): void {
  if (selectNext(needsYou)) return
  const other = queryClient.getQueryData(runsQuery.queryKey)?.find((run) => run.needsYou > 0 && !run.archived)
  showToast(
    'No branch of this run needs you.',
    other && {
      hint: `One in “${other.title}” does.`,
      action: { label: 'Open', run: () => openRun(other.id) },
    },
  )
}

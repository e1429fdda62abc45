import type { Step } from '@anabranch/core'
import { useMemo } from 'react'
import { useApi } from '../data/queries.ts'
import type { RunGraph } from '../data/run-graph.ts'
import { useStepFilter } from '../state/step-filter.ts'
import { isEdit, outcomeOf, workOf } from '../ui/step-work.ts'

const TESTS = { all: undefined, edits: isEdit, failures: (step: Step) => outcomeOf(step) === 'failed' }

/** The chosen filter as a test of steps. Only the trees know which commands and merges changed a file. */
export function useFilter({ run, steps }: RunGraph): ((step: Step) => boolean) | undefined {
  const filter = useStepFilter()
  const path = filter.kind === 'file' ? filter.path : null
  const edits = useMemo(() => (path === null ? 0 : [...steps.values()].filter(isEdit).length), [path, steps])
  const input = path === null ? null : { params: { run: run.id }, query: { path } }
  const { data: changed } = useApi('fresh', 'GET /runs/:run/file-steps', input, {
    version: edits,
    keepPrevious: true,
  })
  return useMemo(() => {
    if (filter.kind !== 'file') return TESTS[filter.kind]
    const ids = new Set(changed)
    return (step) => ids.has(step.id) || (workOf(step)?.paths?.includes(filter.path) ?? false)
  }, [filter, changed])
}

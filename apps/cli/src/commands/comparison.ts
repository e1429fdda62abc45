import type { Client } from '@anabranch/client'
import { AnabranchError, type Branch, compareSides, ranksOf, touchedTests } from '@anabranch/core'
import { namesIn } from '../invocation/names.ts'
import { type Compared, describeComparison } from '../terminal/comparison.ts'
import { printResult } from '../terminal/output.ts'
import { stepName } from '../terminal/styles.ts'

/** The forks of the step that was forked last. */
async function latestForks(client: Client, run: string | undefined): Promise<Branch[]> {
  const branches = await namesIn(client, run).branches()
  const forks = branches.filter(({ forkedFrom, archived }) => forkedFrom && !archived)
  const [latest] = forks.toSorted((a, b) => b.createdAt - a.createdAt)
  return forks.filter(({ forkedFrom }) => forkedFrom === latest?.forkedFrom)
}

export async function printComparison(client: Client, given: readonly string[], run: string | undefined) {
  const named = await Promise.all(
    given.map((branch) => client.call('GET /branches/:branch', { params: { branch } })),
  )
  const chosen = named.length > 0 ? named : await latestForks(client, run)
  const [first] = chosen
  if (!first)
    throw new AnabranchError('no-forks', 'The run has no forks to compare.', {
      hint: 'Make some with `anabranch fork 1 "…" -n 3`.',
    })
  if (chosen.some((branch) => branch.run !== first.run))
    throw new AnabranchError('other-run', 'The branches must belong to one run.', {
      hint: 'Say which run the numbers mean with --run.',
    })

  const graph = await client.call('GET /runs/:run/graph', { params: { run: first.run } })
  const steps = new Map(graph.steps.map((step) => [step.id, step]))
  const sides = [...new Set(chosen.map(({ id }) => id))].flatMap((id) => {
    const branch = graph.branches.find((each) => each.id === id)
    const head = branch && steps.get(branch.head)
    return branch && head ? [{ branch, head }] : []
  })
  const { columns, ...shared } = compareSides(graph.run, steps, sides)
  // A branch shares all of its steps with itself, so alone it is set against its own start.
  const isAlone = columns.length === 1
  const forkPoint = isAlone ? first.forkedFrom && steps.get(first.forkedFrom) : shared.forkPoint
  const query = { against: isAlone ? 'fork' : (shared.filesFrom?.id ?? 'start') }
  const loaded = await Promise.all(
    columns.map(async (column) => {
      const params = { step: isAlone ? column.branch.id : column.filesAt.id }
      return { ...column, changes: await client.call('GET /steps/:step/changes', { params, query }) }
    }),
  )

  const ranks = ranksOf(columns, new Map(loaded.map(({ branch, changes }) => [branch.id, changes])))
  const compared = loaded.map(
    ({ branch, head, check, changes, steps: own }): Compared => ({
      ...branch,
      rank: (!isAlone && ranks.get(branch.id)) || null,
      check: check ?? null,
      steps: isAlone ? head.depth - (forkPoint?.depth ?? 0) : own.length,
      changes: changes.counts,
      files: changes.files.map(({ hunks: _hunks, ...file }) => file),
      touchedTests: touchedTests(changes.files),
    }),
  )
  const owner = graph.branches.find(({ id }) => id === forkPoint?.branch)
  const since = forkPoint
    ? `${stepName(forkPoint, owner)}, "${forkPoint.alias ?? forkPoint.name}"`
    : "the run's start"
  printResult(compared, () => describeComparison(compared, since))
}

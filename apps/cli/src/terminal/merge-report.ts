import type { OwnerConnection } from '@anabranch/client/node'
import type { Merge } from '@anabranch/core'
import { describeMerge } from './merges.ts'
import { EXIT, note, printResult, wantsJson } from './output.ts'

export function reportMerge(merge: Merge) {
  printResult(merge, describeMerge)
  const hasFailed = merge.state !== 'landed' && merge.requireCheck && merge.trial?.state === 'failed'
  process.exitCode = merge.conflicts.length > 0 ? EXIT.blocked : hasFailed ? EXIT.failed : EXIT.done
}

const until = ({ client, poll }: OwnerConnection, { id, step }: Merge, isOver: (merge: Merge) => boolean) =>
  poll(
    () => client.call('GET /merges/:merge', { params: { merge: id } }).then((now) => isOver(now) && now),
    (event) =>
      event.type === 'step' ? event.value.id === step : event.type === 'changed' && event.topic === 'merges',
  )

const isTrying = ({ trial }: Merge) => trial && trial.state !== 'passed' && trial.state !== 'failed'

/** A merge that must pass first comes back pending while its check runs. */
async function landIfPassing(
  connection: OwnerConnection,
  merge: Merge,
  expect: string | undefined,
): Promise<Merge> {
  if (!wantsJson()) note(`Checking the merged files before they land: ${merge.checkCommand}`)
  const tried = await until(connection, merge, (now) => !isTrying(now))
  if (tried.state !== 'pending' || tried.trial?.state === 'failed') return tried
  const body = { expect, environment: connection.environment }
  return connection.client.call('POST /merges/:merge/land', { params: { merge: merge.id }, body })
}

export async function reportChecked(
  connection: OwnerConnection,
  first: Merge,
  { hold, expect }: { hold?: boolean; expect?: string } = {},
) {
  const waits = first.state === 'pending' && first.requireCheck && first.trial && !hold
  const merge = waits ? await landIfPassing(connection, first, expect) : first
  if (merge.state !== 'landed' || merge.checkCommand === null || merge.check) return reportMerge(merge)
  if (!wantsJson()) note(`Checking the merged files: ${merge.checkCommand}`)
  reportMerge(await until(connection, merge, ({ check }) => Boolean(check)))
}

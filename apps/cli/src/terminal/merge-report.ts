import type { Session } from '@anabranch/client/node'
import type { Merge } from '@anabranch/core'
import { describeMerge } from './merges.ts'
import { EXIT, note, printResult, wantsJson } from './output.ts'

export function reportMerge(merge: Merge) {
  printResult(merge, describeMerge)
  process.exitCode = merge.conflicts.length > 0 ? EXIT.blocked : EXIT.done
}

/** Waits on the event stream, since a check can take longer than `fetch` waits for an answer. */
function untilChecked({ client, listen, lost }: Session, { id, step }: Merge): Promise<Merge> {
  return new Promise((resolve, reject) => {
    const look = () =>
      client
        .call('GET /merges/:merge', { params: { merge: id } })
        .then((merge) => merge.check && resolve(merge), reject)
    lost.addEventListener('abort', () => reject(lost.reason))
    listen((event) => {
      if (event.type === 'reset' || (event.type === 'step' && event.value.id === step)) void look()
    })
    void look()
  })
}

export async function reportChecked(session: Session, merge: Merge) {
  if (merge.state !== 'landed' || merge.checkCommand === null) return reportMerge(merge)
  if (!wantsJson()) note(`Checking the merged files: ${merge.checkCommand}`)
  reportMerge(await untilChecked(session, merge))
}

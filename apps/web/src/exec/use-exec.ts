import type { Exec } from '@anabranch/core'
import { useEffect, useState } from 'react'
import { client } from '../data/client.ts'

const SHOWN_CHARACTERS = 100_000
/** Between two reads, so that a chatty command does not render for each line. */
const PAUSE_MS = 60

function withUpdate(before: Exec, update: Exec): Exec {
  const targets = update.targets.map((target, index) => {
    const all = (before.targets[index]?.output ?? '') + target.output
    return { ...target, output: all.length > SHOWN_CHARACTERS ? `…${all.slice(-SHOWN_CHARACTERS)}` : all }
  })
  return { ...update, targets }
}

/** Follows a command, with its output so far. */
export function useExec(started: Exec) {
  const [exec, setExec] = useState(started)
  const [error, setError] = useState<Error | null>(null)
  useEffect(() => {
    const params = { exec: started.id }
    const gone = new AbortController()
    const { signal } = gone
    async function follow() {
      for (let known = started; !known.ended; await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))) {
        known = withUpdate(
          known,
          await client.call('GET /execs/:exec', { params, query: { after: known.cursor }, signal }),
        )
        setExec(known)
      }
    }
    follow().catch((failure) => signal.aborted || setError(failure))
    return () => gone.abort()
  }, [started])
  return { exec, error }
}

/** A failure is ignored: the server has then lost the command already, or ends it at its timeout. */
export const dismissExec = ({ id }: Exec) =>
  void client.call('DELETE /execs/:exec', { params: { exec: id } }).catch(() => undefined)

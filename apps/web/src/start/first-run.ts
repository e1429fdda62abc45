import type { Run } from '@anabranch/core'
import { useEffect, useRef } from 'react'
import { readDraft } from '../data/drafts.ts'
import { openRun } from '../state/view.ts'

/** Each event that shows the screen to be in use, and where it counts. */
const USES = {
  input: '*',
  paste: '*',
  drop: '*',
  click: '[aria-haspopup], [data-acts]',
  focusin: '[role=dialog]',
}

/** If there was no run, opens the first that begins elsewhere, unless the user has begun something here. */
export function useFirstRun(runs: readonly Run[] | undefined): void {
  const wasEmpty = useRef(false)
  const settled = useRef(false)

  useEffect(() => {
    const listening = new AbortController()
    for (const [type, where] of Object.entries(USES)) {
      const note = ({ target }: Event) => {
        if (target instanceof Element && target.closest(where)) settled.current = true
      }
      addEventListener(type, note, { capture: true, signal: listening.signal })
    }
    return () => listening.abort()
  }, [])

  useEffect(() => {
    if (!runs || settled.current) return
    const [first] = runs
    if (!first) wasEmpty.current = true
    else {
      settled.current = true
      if (wasEmpty.current && !readDraft('task') && !readDraft('task.images')) openRun(first.id)
    }
  }, [runs])
}

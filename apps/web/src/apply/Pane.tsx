import type { Work } from '@anabranch/core'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { closeOverlay } from '../state/overlay.ts'
import { Button } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { matchesKeys } from '../ui/keys.ts'
import { scrollByKeys } from '../ui/scroll-by-keys.ts'

interface PaneProps {
  counts?: Work['counts']
  action: { label: string; run(): void; pending?: boolean; disabled?: boolean }
  /** It is done, and there is nothing left to cancel. */
  final?: boolean
  children: ReactNode
}

/** The body and the footer of one tab of the folder dialog. */
export function Pane({ counts, action, final, children }: PaneProps) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!matchesKeys(event, 'Mod+Enter') || action.disabled || action.pending) return
    event.preventDefault()
    action.run()
  })
  // The focus may be on the tabs, which are outside the pane.
  useEffect(() => {
    document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  }, [])
  return (
    <>
      <div ref={scrollByKeys} className="min-h-0 flex-1 overflow-auto">
        <div className="flex min-h-32 flex-col gap-3 px-4 pt-3 pb-4">{children}</div>
      </div>
      <div className="flex items-center justify-end gap-2 border-t px-4 py-3">
        {counts && counts.files > 0 && <ChangeCounts {...counts} className="mr-auto" />}
        {!final && <Button onClick={closeOverlay}>Cancel</Button>}
        <Button
          variant="primary"
          keys="Mod+Enter"
          busy={action.pending}
          disabled={action.disabled}
          onClick={() => action.run()}
        >
          {action.label}
        </Button>
      </div>
    </>
  )
}

import { allCommands } from '../state/commands.ts'
import { closeOverlay } from '../state/overlay.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { keysLabel } from '../ui/keys.ts'

/** Keys that the field with the focus handles by itself. */
const IN_FIELDS = [{ title: 'Submit what you typed', keys: 'Mod+Enter' }]

export function KeyHelp() {
  const rows = new Map(
    [...allCommands(), ...IN_FIELDS].flatMap(({ keys, title }) => (keys ? [[keys, title]] : [])),
  )
  return (
    <Dialog
      title="Keys"
      description="Letters do nothing while you type."
      size="medium"
      onClose={closeOverlay}
    >
      <dl className="columns-2 gap-8">
        {[...rows].map(([keys, title]) => (
          <div
            key={keys}
            className="flex break-inside-avoid items-center justify-between gap-3 border-b py-1.5"
          >
            <dt>{title}</dt>
            <dd>
              <kbd className="inline-block min-w-6 rounded border bg-canvas px-1.5 text-center font-sans text-sm whitespace-nowrap">
                {keysLabel(keys)}
              </kbd>
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-3 text-muted">
        Shift-click a tip card to mark it, and drag it onto another lane to merge. Scroll to pan; pinch, or
        hold {keysLabel('Mod')} and scroll, to zoom.
      </p>
    </Dialog>
  )
}

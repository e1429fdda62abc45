import { counted, type Merge } from '@anabranch/core'
import { Note } from '../ui/states.tsx'

const WARNINGS_SHOWN = 5

export function Warnings({ merge }: { merge: Merge }) {
  // A lock file's warning stands beside its Reopen button.
  const warnings = merge.warnings.filter(({ kind }) => kind !== 'lock-file')
  if (warnings.length === 0) return null
  const items = warnings.map(({ message }) => <li key={message}>{message}</li>)
  const rest = items.slice(WARNINGS_SHOWN)
  return (
    <Note tone="attention">
      <ul aria-label="Warnings" className="flex flex-col gap-1">
        {items.slice(0, WARNINGS_SHOWN)}
      </ul>
      {rest.length > 0 && (
        <details className="mt-1">
          <summary className="cursor-pointer text-muted">{counted(rest.length, 'more warning')}</summary>
          <ul className="mt-1 flex flex-col gap-1">{rest}</ul>
        </details>
      )}
    </Note>
  )
}

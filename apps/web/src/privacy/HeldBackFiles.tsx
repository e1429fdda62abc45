import { type HeldBack, whyHeldBack } from '@anabranch/core'
import { Checkbox } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { Note } from '../ui/states.tsx'

interface HeldBackFilesProps {
  heldBack: readonly HeldBack[]
  /** Those that the user has let out. They stay in the list, although the server no longer names them. */
  included: readonly HeldBack[]
  onChange(included: readonly HeldBack[]): void
}

export const pathsOf = (files: readonly HeldBack[]) => files.map(({ path }) => path)

/** The ignored files that stay private, each with a box that lets it out. */
export function HeldBackFiles({ heldBack, included, onChange }: HeldBackFilesProps) {
  const chosen = new Set(pathsOf(included))
  const files = [...included, ...heldBack.filter(({ path }) => !chosen.has(path))]
  if (files.length === 0) return null
  const toggle = (file: HeldBack, isOn: boolean) =>
    onChange(isOn ? [...included, file] : included.filter(({ path }) => path !== file.path))
  return (
    <Note tone="attention">
      <p className="font-semibold">Held back as private. Tick a file to include it.</p>
      <ul aria-label="Held back" className="mt-1 max-h-40 overflow-auto">
        {files
          .toSorted((a, b) => (a.path < b.path ? -1 : 1))
          .map((file) => (
            <li key={file.path}>
              <Checkbox checked={chosen.has(file.path)} onChange={(isOn) => toggle(file, isOn)}>
                <code>{revealUnseen(file.path)}</code>
                <span className="text-muted">{revealUnseen(whyHeldBack(file))}</span>
              </Checkbox>
            </li>
          ))}
      </ul>
    </Note>
  )
}

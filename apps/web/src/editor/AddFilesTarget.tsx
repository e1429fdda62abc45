import { hasFiles } from '@anabranch/core'
import { Upload } from 'lucide-react'
import { useRun } from '../state/open-run.ts'
import { useSelection } from '../state/selection.ts'
import { attempt } from '../ui/action.ts'
import { filesOfDrop } from '../ui/dropped-files.ts'
import { addFiles } from './add-files.ts'

/** The branch that takes dropped files. A run with a folder has none: its files come from there. */
function useDropBranch() {
  const run = useRun()
  const selection = useSelection()
  return run?.project === null && selection && hasFiles(selection.step) ? selection.branch : undefined
}

/** A part of the page's drop zone. It marks the drop as handled, so that the zone does not import it. */
export function AddFilesTarget() {
  const branch = useDropBranch()
  if (!branch) return null
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Add files" in the branch's menu does the same
    <div
      className="flex flex-2 flex-col items-center justify-center gap-1.5 rounded-lg border-2 border-dashed border-accent *:pointer-events-none"
      onDrop={(event) => {
        event.preventDefault()
        attempt(async () => addFiles(branch, await filesOfDrop(event.dataTransfer, () => true)))
      }}
    >
      <Upload className="mb-1 size-6 text-accent" />
      <p className="text-lg font-semibold">Drop to add to {branch.label}</p>
      <p className="text-muted">The files become a step, and the agent is told</p>
    </div>
  )
}

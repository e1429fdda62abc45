import { FileInput } from 'lucide-react'
import { useEffect, useState } from 'react'
import { AddFilesTarget } from '../editor/AddFilesTarget.tsx'
import { useCommands } from '../state/commands.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { chooseImport, droppedFiles, importFiles, useImporting, useImportProject } from './importing.ts'

const ImportDialog = lazily('ImportDialog', () => import('./ImportDialog.tsx'))

const filesIn = ({ dataTransfer }: DragEvent) =>
  [...(dataTransfer?.items ?? [])].filter((item) => item.kind === 'file')

/** An image may be on its way to a prompt, which takes it for itself. */
const mayBeLogs = (event: DragEvent) => filesIn(event).some((item) => !item.type.startsWith('image/'))

/** Always mounted: imports files that are dropped anywhere on the page. */
export function ImportDropZone() {
  const project = useImportProject()
  const isOpen = useImporting((state) => state.stage !== 'closed')
  const [isOver, setOver] = useState(false)
  useCommands([{ title: 'Import logs or an archive', icon: FileInput, run: chooseImport }])

  useEffect(() => {
    const listening = new AbortController()
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      listener: (event: DragEvent) => void,
    ) => window.addEventListener(type, listener, { signal: listening.signal })
    on('dragenter', (event) => setOver(mayBeLogs(event)))
    // Left to itself, the browser would leave the page to show the file.
    on('dragover', (event) => filesIn(event).length > 0 && event.preventDefault())
    on('dragleave', (event) => event.relatedTarget === null && setOver(false))
    on('drop', (event) => {
      setOver(false)
      if (event.defaultPrevented || !event.dataTransfer || filesIn(event).length === 0) return
      event.preventDefault()
      void importFiles(droppedFiles(event.dataTransfer), project)
    })
    return () => listening.abort()
  }, [project])

  return (
    <>
      {isOver && (
        <div className="pointer-events-auto fixed inset-0 z-50 flex animate-appear gap-6 bg-canvas/90 p-6">
          <AddFilesTarget />
          <div className="pointer-events-none flex flex-1 flex-col items-center justify-center gap-1.5 rounded-lg border-2 border-dashed border-accent p-4 text-center">
            <FileInput className="mb-1 size-6 text-accent" />
            <p className="text-lg font-semibold">Drop to import</p>
            <p className="text-muted">
              Claude Code, pi or Codex logs, chat messages, an archive, or a folder of them
            </p>
          </div>
        </div>
      )}
      {isOpen && (
        <Boundary>
          <ImportDialog project={project} />
        </Boundary>
      )}
    </>
  )
}

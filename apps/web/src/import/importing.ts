import { AnabranchError, describeAdded, type ImportReport } from '@anabranch/core'
import { create } from 'zustand'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { useRun } from '../state/open-run.ts'
import { useTaskFolder } from '../state/task-folder.ts'
import { openRun } from '../state/view.ts'
import { filesOfDrop, type NamedFile } from '../ui/dropped-files.ts'
import { showToast } from '../ui/toasts.ts'

export type Importing =
  | { stage: 'closed' | 'choosing' }
  | { stage: 'working'; task: string; sending: string | null; stop: AbortController }
  | { stage: 'failed'; error: Error }
  | { stage: 'done'; report: ImportReport }

export const useImporting = create<Importing>(() => ({ stage: 'closed' }))

const show = (state: Importing) => useImporting.setState(state, true)

export const chooseImport = () => show({ stage: 'choosing' })

export function closeImport(): void {
  const state = useImporting.getState()
  if (state.stage === 'working') state.stop.abort()
  show({ stage: 'closed' })
}

/** The folder that forks of an import start from: the open run's, or the one on the start screen. */
export function useImportProject(): string | null {
  const [folder] = useTaskFolder(useApi('fresh', 'GET /projects', {}).data)
  return useRun()?.project ?? folder
}

export const useFoundLogs = (project: string | null) =>
  useApi('fresh', 'POST /imports/found', project ? { body: { project } } : null)

type Work = (
  task: string,
  signal: AbortSignal,
  onSending: (text: string | null) => void,
) => Promise<ImportReport>

async function run(work: Work): Promise<void> {
  if (useImporting.getState().stage === 'working') return void showToast('Wait for this import to end first.')
  const working = { stage: 'working' as const, task: crypto.randomUUID(), stop: new AbortController() }
  const { signal } = working.stop
  const onSending = (sending: string | null) => signal.aborted || show({ ...working, sending })
  onSending(null)
  try {
    const report = await work(working.task, signal, onSending)
    const [only, ...others] = report.added
    if (!only || others.length + report.problems.length + report.refused.length > 0)
      return show({ stage: 'done', report })
    show({ stage: 'closed' })
    openRun(only.run)
    showToast(
      only.steps > 0 ? `Imported ${describeAdded(only)}.` : 'This was imported before, and has nothing new.',
    )
  } catch (error) {
    if (!signal.aborted) show({ stage: 'failed', error: error as Error })
  }
}

export const importPaths = (paths: string[], project: string | null) =>
  run((task, signal) => client.call('POST /imports', { body: { paths, project, task }, signal }))

export const importFiles = (reading: Promise<NamedFile[]> | NamedFile[], project: string | null) =>
  run(async (task, signal, onSending) => {
    const files = await reading
    const uploads: string[] = []
    for (const { name, file } of files) {
      onSending(
        files.length > 1 ? `Sending file ${uploads.length + 1} of ${files.length}` : `Sending ${name}`,
      )
      uploads.push((await client.call('POST /uploads', { query: { name }, body: file, signal })).id)
    }
    onSending(null)
    return client.call('POST /imports/uploaded', { body: { uploads, project, task }, signal })
  })

// Only what may be a log is sent. The server decides what it is.
const MAY_BE_LOG = /\.(jsonl|ndjson|json|anabranch)(\.gz|\.zst)?$/i

export async function droppedFiles(drop: DataTransfer): Promise<NamedFile[]> {
  const files = await filesOfDrop(drop, (name) => MAY_BE_LOG.test(name))
  if (files.length > 0) return files
  throw new AnabranchError('no-logs', 'There is no log or archive in that folder.', {
    hint: 'In a folder, Anabranch reads the files that end in .jsonl, .json or .anabranch.',
  })
}

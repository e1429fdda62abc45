import { counted, type FoundLog, formatBytes, type LogFormat } from '@anabranch/core'
import { FolderOpen } from 'lucide-react'
import { useRef, useState } from 'react'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { folderName, timeAgo } from '../ui/format.ts'
import { EmptyState, ErrorNote, Loading } from '../ui/states.tsx'
import { closeImport, importFiles, importPaths, useFoundLogs } from './importing.ts'

const AGENTS: Record<LogFormat, string> = {
  'claude-code': 'Claude Code',
  pi: 'pi',
  codex: 'Codex',
  chat: 'Chat',
}

export function ChooseLogs({ project }: { project: string | null }) {
  const found = useFoundLogs(project)
  const picker = useRef<HTMLInputElement>(null)
  const [chosen, setChosen] = useState<readonly string[]>([])
  const submit = () => chosen.length > 0 && void importPaths([...chosen], project)
  const start = project ? `${folderName(project)} as it is then` : 'an empty folder'

  const footer = (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = Array.from(target.files ?? [], (file) => ({ name: file.name, file }))
          if (files.length > 0) void importFiles(files, project)
        }}
      />
      <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
        Choose files…
      </Button>
      <span className="flex-1 text-sm text-muted">or drop files or a folder anywhere</span>
      {Boolean(found.data?.length) && (
        <Button variant="primary" disabled={chosen.length === 0} onClick={submit}>
          Import {chosen.length > 0 && counted(chosen.length, 'log')}
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      title="Import"
      description={`A log holds no files, so a fork of one starts from ${start}.`}
      size="medium"
      onClose={closeImport}
      onSubmit={submit}
      footer={footer}
    >
      <ErrorNote error={found.error} onRetry={found.refetch} />
      {found.isLoading && <Loading label="Looking for this folder's logs" />}
      {found.data?.length ? (
        <LogList logs={found.data} chosen={chosen} onChange={setChosen} />
      ) : (
        (found.data || !project) && (
          <EmptyState title={project ? 'No logs were found for this folder' : 'No folder is chosen'}>
            Anabranch looks for a folder's logs in ~/.claude, ~/.pi and ~/.codex. It also reads JSON arrays of
            chat messages, and its own archives.
          </EmptyState>
        )
      )}
    </Dialog>
  )
}

interface LogListProps {
  logs: readonly FoundLog[]
  chosen: readonly string[]
  onChange(chosen: readonly string[]): void
}

function LogList({ logs, chosen, onChange }: LogListProps) {
  return (
    <div className="divide-y overflow-hidden rounded-md border">
      <Checkbox
        className="w-full bg-canvas px-3 py-1.5 text-sm text-muted"
        checked={chosen.length === logs.length}
        onChange={(all) => onChange(all ? logs.map(({ path }) => path) : [])}
      >
        All {counted(logs.length, 'log')} of this folder
      </Checkbox>
      {logs.map(({ path, title, format, bytes, modifiedAt }) => (
        <Checkbox
          key={path}
          className="w-full px-3 py-2 align-top hover:bg-hover"
          checked={chosen.includes(path)}
          onChange={(on) => onChange(on ? [...chosen, path] : chosen.filter((other) => other !== path))}
        >
          <span dir="auto" title={path} className="min-w-0 flex-1 truncate">
            {title}
          </span>
          <span className="shrink-0 text-sm text-muted tabular-nums">
            {AGENTS[format]} · {formatBytes(bytes)} · {timeAgo(modifiedAt)}
          </span>
        </Checkbox>
      ))}
    </div>
  )
}

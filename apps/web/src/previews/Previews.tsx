import type { Branch, RunId } from '@anabranch/core'
import { AppWindow, Pencil, Play } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useApi } from '../data/queries.ts'
import { ActionButton, Button, IconButton } from '../ui/Button.tsx'
import { Form } from '../ui/Form.tsx'
import { TextInput } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { EmptyState, Note, Pending } from '../ui/states.tsx'
import { DevCommandDialog } from './DevCommandDialog.tsx'
import { startPreview } from './data.ts'
import { PreviewPane } from './PreviewPane.tsx'

interface PreviewsProps {
  run: RunId
  branches: readonly Branch[]
  /** Lays the branches out, given a way to show one. */
  children(pane: (branch: Branch, name: string) => ReactNode): ReactNode
}

const NO_SANDBOX =
  'There is no sandbox here. A preview runs the branch’s code, which the model may have written, with all your rights. It runs it again after each change to the branch, without asking.'
const WITH_NETWORK = 'These previews run the branch’s code with access to this machine’s network.'

function PageField({ onGo }: { onGo(page: string): void }) {
  const [typed, setTyped] = useState('/')
  return (
    <Form className="w-44 shrink" onSubmit={() => onGo(`/${typed.trim().replace(/^\/+/, '')}`)}>
      <TextInput
        aria-label="Page to show"
        title="Type a path, and press Enter"
        className="h-7! font-mono text-sm"
        spellCheck={false}
        value={typed}
        onChange={setTyped}
      />
    </Form>
  )
}

/** The project's dev command, and the apps that it serves for some branches. */
export function Previews({ run, branches, children }: PreviewsProps) {
  const { data, error, refetch } = useApi('fresh', 'GET /runs/:run/dev-command', { params: { run } })
  const [editing, setEditing] = useState(false)
  const [page, setPage] = useState('/')
  const startAll = (sandboxed: boolean) => Promise.all(branches.map(({ id }) => startPreview(id, sandboxed)))
  if (!data) return <Pending error={error} onRetry={refetch} className="m-4" />

  const { saved, sandboxed } = data
  const warning = sandboxed ? saved?.network && WITH_NETWORK : NO_SANDBOX
  const shared = { page, sandboxed, startsByItself: !warning }
  return (
    <>
      {saved ? (
        <>
          <div className="flex shrink-0 flex-col gap-2.5 border-b bg-surface px-4 py-2.5">
            <div className="flex items-center gap-2">
              <code title={saved.command} className="truncate">
                {revealUnseen(saved.command)}
              </code>
              <IconButton
                icon={Pencil}
                label="Change the dev command"
                className="mr-auto"
                onClick={() => setEditing(true)}
              />
              <PageField onGo={setPage} />
              {warning && branches.length > 1 && (
                <ActionButton icon={Play} action={() => startAll(sandboxed)}>
                  {sandboxed ? 'Start all' : 'Start all without a sandbox'}
                </ActionButton>
              )}
            </div>
            {warning && <Note tone="attention">{warning}</Note>}
          </div>
          {children(({ id }, name) => (
            <PreviewPane key={id} branch={id} name={name} {...shared} />
          ))}
        </>
      ) : (
        <EmptyState icon={AppWindow} title="See the app as each branch has it">
          <p>Save the command that starts this project’s dev server. No model is asked.</p>
          <Button variant="primary" className="mt-3" onClick={() => setEditing(true)}>
            Set the dev command
          </Button>
        </EmptyState>
      )}
      {editing && (
        <DevCommandDialog run={run} {...data} onSaved={refetch} onClose={() => setEditing(false)} />
      )}
    </>
  )
}

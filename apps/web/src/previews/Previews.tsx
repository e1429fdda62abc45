import type { Branch, RunId, StepId } from '@anabranch/core'
import { Pencil, Play } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { ActionButton, Button, IconButton } from '../ui/Button.tsx'
import { Form } from '../ui/Form.tsx'
import { CodeInput } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { Note, Pending } from '../ui/states.tsx'
import { DevCommandDialog } from './DevCommandDialog.tsx'
import { startPreview } from './data.ts'
import { PreviewPane } from './PreviewPane.tsx'

interface PreviewsProps {
  run: RunId
  branches: readonly Branch[]
  /** Shows this step in place of the one branch's head. */
  step?: StepId
  /** Lays the branches out, given a way to show one. */
  children(pane: (branch: Branch, name: string) => ReactNode): ReactNode
}

const NO_SANDBOX =
  'There is no sandbox here. A preview runs the branch’s code, which the model may have written, with all your rights. It goes on running each change to the branch, without asking.'
const WITH_NETWORK = 'These previews run the branch’s code with access to this machine’s network.'

function PageField({ onGo }: { onGo(page: string): void }) {
  const [typed, setTyped] = useState('/')
  return (
    <Form className="w-44 shrink" onSubmit={() => onGo(`/${typed.trim().replace(/^\/+/, '')}`)}>
      <CodeInput
        aria-label="Page to show"
        title="Type a path, and press Enter"
        className="h-7!"
        value={typed}
        onChange={setTyped}
      />
    </Form>
  )
}

/** The project's dev command, and the apps that some branches serve. */
export function Previews({ run, branches, step, children }: PreviewsProps) {
  const { data, error, refetch } = useApi('fresh', 'GET /runs/:run/dev-command', { params: { run } })
  const [editing, setEditing] = useState(false)
  const [page, setPage] = useState('/')
  if (!data) return <Pending error={error} onRetry={refetch} className="m-4" />

  const { saved, suggested, sandboxed } = data
  const startAll = () => Promise.all(branches.map(({ id }) => startPreview({ branch: id }, sandboxed)))
  const save = (command: string) =>
    client.call('PUT /runs/:run/dev-command', { params: { run }, body: { command } }).then(() => refetch())
  const warning = sandboxed ? saved?.network && WITH_NETWORK : NO_SANDBOX
  const shared = { page, sandboxed, startsByItself: !warning }
  return (
    <>
      <div className="flex shrink-0 flex-col gap-2.5 border-b bg-surface px-4 py-2.5">
        <div className="flex flex-wrap items-center gap-2">
          {saved ? (
            <div className="flex min-w-0 flex-1 items-center gap-2">
              <code title={saved.command} className="truncate">
                {revealUnseen(saved.command)}
              </code>
              <IconButton icon={Pencil} label="Change the dev command" onClick={() => setEditing(true)} />
            </div>
          ) : (
            <>
              {suggested && (
                <ActionButton variant="primary" action={() => save(suggested)}>
                  Use <code>{suggested}</code>
                </ActionButton>
              )}
              <Button
                variant={suggested ? 'plain' : 'primary'}
                className="mr-auto"
                onClick={() => setEditing(true)}
              >
                Set the dev command
              </Button>
            </>
          )}
          <PageField onGo={setPage} />
          {warning && branches.length > 1 && (
            <ActionButton icon={Play} action={startAll}>
              {sandboxed ? 'Start all' : 'Start all without a sandbox'}
            </ActionButton>
          )}
        </div>
        {warning && <Note tone="attention">{warning}</Note>}
      </div>
      {children(({ id }, name) => (
        <PreviewPane
          key={`${step ?? id} ${!saved}`}
          subject={step ? { step } : { branch: id }}
          name={name}
          {...shared}
        />
      ))}
      {editing && (
        <DevCommandDialog run={run} {...data} onSaved={refetch} onClose={() => setEditing(false)} />
      )}
    </>
  )
}

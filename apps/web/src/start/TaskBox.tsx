import type { ModelSelection, Projects } from '@anabranch/core'
import { useRef, useState } from 'react'
import { Attachments, useAttachments } from '../composer/Attachments.tsx'
import { useProgress } from '../data/activity.ts'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { OutsideFiles } from '../instructions/OutsideFiles.tsx'
import { McpServers } from '../mcp/McpServers.tsx'
import { AgentPicker } from '../models/AgentPicker.tsx'
import { focusComposer } from '../state/composer-request.ts'
import { useTaskFolder } from '../state/task-folder.ts'
import { navigate, openRun } from '../state/view.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { matchesKeys } from '../ui/keys.ts'
import { ErrorNote } from '../ui/states.tsx'
import { FolderPicker } from './FolderPicker.tsx'
import { OptionFields, type OptionValues, toOptions, toValues, USUAL_RETRIES } from './OptionFields.tsx'

export function TaskBox({ projects }: { projects: Projects }) {
  const form = useRef<HTMLFormElement>(null)
  const [prompt, setPrompt, clearPrompt] = useDraft('task', '')
  const attachments = useAttachments('task')
  const [model, setModel] = useDraft<ModelSelection>('task model', {})
  const { agent, ...picked } = model
  const [project, setLastPicked] = useTaskFolder(projects)

  const remembered = projects.recent.find((each) => each.path === project)?.options
  const [options, setOptions, clearOptions] = useDraft<OptionValues>(
    `task options ${project}`,
    // Running commands unasked is a choice for one run, so it is never carried over.
    toValues({
      checkRetries: USUAL_RETRIES,
      ...(remembered ?? projects.defaults),
      autoApprove: false,
      setup: undefined,
    }),
  )

  const [webSearch, setWebSearch] = useDraft('task web search', false)

  const [plan, setPlan, clearPlan] = useDraft('task plan', false)

  const [task] = useState(() => crypto.randomUUID())
  const start = useFormAction(async () => {
    const body = {
      prompt,
      images: attachments.images,
      project,
      task,
      webSearch: webSearch && !agent,
      branchOptions: plan ? { plan } : undefined,
      options: toOptions(options),
      ...model,
    }
    const branch = await client.call('POST /runs', { body })
    clearPrompt()
    attachments.clear()
    clearOptions()
    clearPlan()
    setLastPicked(project)
    openRun(branch.run, { branch: branch.id })
    focusComposer({ mode: 'send' })
  })

  function pickFolder(folder: string | null) {
    setLastPicked(folder)
    navigate({ project: folder, starting: true }, { replace: true })
  }

  const recent = new Set([projects.current ?? [], ...projects.recent.map((each) => each.path)].flat())
  return (
    <form
      ref={form}
      aria-label="New run"
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault()
        start.run()
      }}
      onKeyDown={(event) => matchesKeys(event, 'Mod+Enter') && form.current?.requestSubmit()}
    >
      <div className="rounded-lg border bg-surface transition-colors has-[textarea:focus]:border-accent">
        <textarea
          // biome-ignore lint/a11y/noAutofocus: the screen is this one question
          autoFocus
          dir="auto"
          aria-label="Task"
          placeholder="Describe the task"
          value={prompt}
          onPaste={attachments.handlers.onPaste}
          onChange={(event) => setPrompt(event.target.value)}
          className="block field-sizing-content max-h-80 min-h-24 w-full resize-none p-3.5 text-lg outline-none"
        />
        <div className="px-3.5 pb-2 empty:hidden">
          <Attachments {...attachments} />
        </div>
        <div className="flex items-center gap-2 px-3.5 pb-3 max-md:flex-wrap">
          <FolderPicker value={project} recent={[...recent]} onChange={pickFolder} />
          <AgentPicker
            agents={agent ? [agent] : []}
            model={picked}
            onChange={([agent], picked) => setModel({ ...picked, agent })}
          />
          <Button type="submit" variant="primary" keys="Mod+Enter" className="ml-auto" busy={start.pending}>
            Start
          </Button>
        </div>
        <div className="border-t p-3.5">
          <OptionFields project={project} values={options} onChange={setOptions}>
            {!agent && (
              <Checkbox checked={webSearch} onChange={setWebSearch}>
                Search the web
              </Checkbox>
            )}
            <Checkbox checked={plan} onChange={setPlan}>
              Plan first
            </Checkbox>
          </OptionFields>
        </div>
      </div>
      {project && !agent && <McpServers project={project} />}
      {project && !agent && <OutsideFiles project={project} />}
      {start.pending && <SnapshotProgress task={task} />}
      <ErrorNote error={start.error} />
    </form>
  )
}

function SnapshotProgress({ task }: { task: string | undefined }) {
  const progress = useProgress(task)
  if (!progress) return null
  const { label, done, total } = progress
  return (
    <label className="flex items-center gap-3 text-muted tabular-nums">
      {label}: {done.toLocaleString('en-US')}
      {total !== null && ` of ${total.toLocaleString('en-US')}`}
      <progress className="h-2 flex-1 accent-accent" {...(total !== null && { value: done, max: total })} />
    </label>
  )
}

import { type BranchId, counted, hasFiles, type Run } from '@anabranch/core'
import { Pencil, Plus } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import { AccessOptions } from '../access/AccessOptions.tsx'
import { toAccessOptions } from '../access/access-values.ts'
import { countOf } from '../checks/CheckFields.tsx'
import { startCheck, usualCheck } from '../checks/check-request.ts'
import { client } from '../data/client.ts'
import { AgentPicker } from '../models/AgentPicker.tsx'
import { ForkEstimate } from '../models/ForkEstimate.tsx'
import { reviewPrompt, useComments, written } from '../state/comments.ts'
import { useEarlierForkPoint } from '../state/composer-request.ts'
import { canRewrite, startEditing } from '../state/editing.ts'
import { goToForks } from '../state/go-to-forks.ts'
import { useBranch, useGraphPart } from '../state/open-run.ts'
import type { Selection } from '../state/selection.ts'
import { attempt, useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { AgentSwitchNote } from './AgentSwitchNote.tsx'
import { Attachments, useAttachments } from './Attachments.tsx'
import { CheckOptions } from './CheckOptions.tsx'
import { ComposerForm } from './ComposerForm.tsx'
import { forkDraftKey, useForkDraft } from './fork-draft.ts'
import { Suggestions, useSuggestions } from './Suggestions.tsx'
import { VariantRows } from './VariantRows.tsx'
import { filled, toggled, type Variant } from './variants.ts'

interface ForkFormProps extends Selection {
  run: Pick<Run, 'id' | 'options'>
  /** The branch whose unsent comments go along. */
  reviewed: BranchId
  heading: ReactNode
}

export function ForkForm({ run, step, branch, reviewed, heading }: ForkFormProps) {
  const [draft, setDraft, clearDraft] = useForkDraft(run.id)
  const project = useGraphPart((graph) => graph.run.project) ?? null
  const attachments = useAttachments(forkDraftKey(run.id))
  const [drafted, , clearComments] = useComments(reviewed)
  const comments = written(drafted)
  const isBefore = useEarlierForkPoint() !== null
  const suggestions = useSuggestions()
  const form = useRef<HTMLFormElement>(null)

  // A head is forked through its branch, which may have no step of its own yet.
  const atHead = branch.head === step.id
  const parent = useBranch(atHead ? branch.id : step.branch) ?? branch
  const usual = usualCheck(run, parent)
  const check = draft.check ?? { check: usual.command, repeat: String(usual.repeat) }

  const rows = filled(draft.rows)
  const count = countOf(draft.count)
  const agents = draft.agents?.length ? draft.agents : [undefined]
  // A draft outlives its fork point, and only the built-in agent takes the picked model.
  const wish = agents.every((agent) => (agent ?? parent.agent) === 'builtin') ? draft.wish : {}
  const tasks = (rows.length > 0 ? rows : [{ prompt: '' }]).flatMap(({ prompt, own }: Variant) =>
    (own ? [own] : agents.map((agent) => ({ ...wish, agent }))).map((selection) => ({ prompt, selection })),
  )
  const choices = tasks.map(({ selection }) => JSON.stringify(selection))
  const total = tasks.length * count
  const command = check.check.trim()
  const repeat = countOf(check.repeat)
  const bestOf = count > 1 && command !== ''

  const fork = useFormAction(async () => {
    const { images } = attachments
    const labelOf = (prompt: string) => suggestions.find((each) => each.prompt === prompt)?.label
    const variants = tasks.map(({ prompt: typed, selection }) => {
      const prompt = comments.length > 0 ? `${typed}\n\n${reviewPrompt(comments)}`.trim() : typed
      // Images without a prompt are sent anyway, so that the server's error explains the refusal.
      const instruction = (prompt.trim() !== '' || images.length > 0) && {
        prompt,
        images,
        label: labelOf(typed),
      }
      return { ...instruction, ...selection }
    })
    const forks = await client.call('POST /steps/:step/forks', {
      params: { step: atHead && step.branch !== branch.id ? branch.id : step.id },
      body: {
        variants,
        count,
        options: {
          plan: draft.plan,
          ...(draft.check && { check: command || null, repeat }),
          ...toAccessOptions(draft.access),
        },
      },
    })
    clearDraft()
    clearComments()
    attachments.clear()
    goToForks(forks, { compare: bestOf })
    // A flaky check's score means something only beside the fork point's own.
    if (bestOf && repeat > 1 && hasFiles(step))
      attempt(() => startCheck({ steps: [step.id], command, repeat }))
  })

  function setRows(rows: Variant[], focus?: number) {
    if (focus === undefined) return setDraft({ ...draft, rows })
    flushSync(() => setDraft({ ...draft, rows }))
    form.current?.querySelectorAll('textarea')[focus]?.focus()
  }

  const files = hasFiles(step) ? 'the files as they were here' : 'the folder as it is now'
  return (
    <ComposerForm
      ref={form}
      heading={heading}
      picker={
        <AgentPicker
          several
          agents={draft.agents ?? []}
          model={wish}
          parent={parent}
          onChange={(agents, wish) => setDraft({ ...draft, agents, wish })}
        />
      }
      onSubmit={fork.run}
      {...attachments.handlers}
    >
      <Suggestions
        chosen={draft.rows.map(({ prompt }) => prompt)}
        onToggle={(prompt) => setRows(toggled(draft.rows, prompt))}
      />
      <VariantRows
        rows={draft.rows}
        onChange={setRows}
        step={step.id}
        parent={parent}
        usual={{ ...wish, agent: agents[0] }}
        placeholder={
          step.detail.final ? 'What should the fork do?' : 'A new instruction, or none to just go on'
        }
      />
      <Attachments {...attachments} />
      <div className="flex items-center gap-3 text-muted">
        <button
          type="button"
          className="flex shrink-0 items-center gap-1.5 hover:text-ink"
          onClick={() => setRows([...draft.rows, { prompt: '' }], draft.rows.length)}
        >
          <Plus />
          Add a variant
        </button>
        <label className="mr-auto flex shrink-0 items-center gap-1">
          <input
            type="number"
            aria-label="Forks of each"
            min={1}
            value={draft.count}
            onChange={(event) => setDraft({ ...draft, count: event.target.value })}
            className="h-6 w-11 rounded-md border bg-surface pl-1.5 text-ink tabular-nums"
          />
          of each
        </label>
        <CheckOptions value={check} onChange={(next) => setDraft({ ...draft, check: next })} />
      </div>
      <div className="text-xs text-muted [&_div]:text-xs">
        <p>
          {total > 1 ? 'Each fork' : 'The fork'} inherits {counted(step.depth, 'step')} and {files}.
          {comments.length > 0 && (
            <strong className="block font-semibold text-ink">
              With {counted(comments.length, 'comment')}.
            </strong>
          )}
          {bestOf && ' The comparison ranks them as they end.'}
        </p>
        {parent.agent === 'builtin' &&
        tasks.every(({ selection }) => (selection.agent ?? 'builtin') === 'builtin') ? (
          [...new Set(choices)].map((choice) => (
            <ForkEstimate
              key={choice}
              step={step.id}
              count={choices.filter((each) => each === choice).length * count}
              selection={JSON.parse(choice)}
            />
          ))
        ) : (
          <AgentSwitchNote
            from={parent.agent}
            to={[...new Set(tasks.map(({ selection }) => selection.agent))]}
          />
        )}
      </div>
      <ErrorNote error={fork.error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <div className="mr-auto flex min-w-16 flex-1 basis-0">
          <AccessOptions
            project={project}
            values={draft.access}
            onChange={(access) => setDraft({ ...draft, access })}
          />
        </div>
        <Checkbox
          className="shrink-0"
          checked={draft.plan ?? false}
          onChange={(plan) => setDraft({ ...draft, plan })}
        >
          Plan first
        </Checkbox>
        <div className="flex gap-2">
          {canRewrite(step) && !isBefore && (
            <Button icon={Pencil} onClick={() => startEditing(step.id)}>
              Edit and fork
            </Button>
          )}
          <Button type="submit" variant="primary" keys="Mod+Enter" busy={fork.pending}>
            {bestOf ? `Fork best of ${total}` : `Fork ${counted(total, 'branch', 'branches')}`}
          </Button>
        </div>
      </div>
    </ComposerForm>
  )
}

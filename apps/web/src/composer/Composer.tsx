import type { RunOptions } from '@anabranch/core'
import { GitFork, MessageSquare } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { stepBefore } from '../data/run-graph.ts'
import {
  type ComposerRequest,
  focusComposer,
  useComposerRequest,
  useEarlierForkPoint,
} from '../state/composer-request.ts'
import { useGraphPart } from '../state/open-run.ts'
import { type Selection, selectedId } from '../state/selection.ts'
import { Segmented } from '../ui/Segmented.tsx'
import { ForkForm } from './ForkForm.tsx'
import { useForkDraft } from './fork-draft.ts'
import { SendForm, sendLabels } from './SendForm.tsx'
import { Suggestions } from './Suggestions.tsx'
import { filled } from './variants.ts'

type Mode = ComposerRequest['mode']

function ComposerFor(props: Selection & { options: RunOptions }) {
  const { step, branch, following, options } = props
  const [draft, setDraft] = useForkDraft(branch.run)
  const selected = selectedId(props)
  const [chosen, setChosen] = useState<{ selected: string; mode: Mode; before?: boolean }>()
  const before = useGraphPart((graph) =>
    chosen?.selected === selected && chosen.before ? stepBefore(graph, step) : undefined,
  )
  useEffect(() => {
    useEarlierForkPoint.setState(before?.id ?? null, true)
    return () => useEarlierForkPoint.setState(null, true)
  }, [before])
  const canSend = !before && (following || branch.head === step.id)
  const mode = !canSend ? 'fork' : chosen?.selected === selected ? chosen.mode : following ? 'send' : 'fork'

  const box = useRef<HTMLDivElement>(null)
  const request = useComposerRequest()
  const [focusRequests, setFocusRequests] = useState(0)
  useEffect(() => {
    if (!request) return
    useComposerRequest.setState(null, true)
    setChosen({ selected, mode: request.mode, before: request.before })
    if (request.variants) {
      const kept = filled(draft.rows).filter((row) => !request.variants?.includes(row.prompt))
      setDraft({ ...draft, rows: [...kept, ...request.variants.map((prompt) => ({ prompt }))] })
    }
    setFocusRequests((count) => count + 1)
  }, [request, selected, draft, setDraft])
  useEffect(() => {
    if (focusRequests === 0) return
    const fields = [...(box.current?.querySelectorAll('textarea') ?? [])]
    const field = fields.find(({ value }) => value === '') ?? fields.at(-1)
    field?.focus()
    field?.setSelectionRange(field.value.length, field.value.length)
  }, [focusRequests])

  const heading = canSend ? (
    <Segmented
      label="What to do"
      value={mode}
      onChange={(next) => focusComposer({ mode: next })}
      options={[
        { value: 'send', label: sendLabels(branch).verb, icon: MessageSquare },
        { value: 'fork', label: 'Fork', icon: GitFork },
      ]}
    />
  ) : (
    <h3 className="flex shrink-0 items-center gap-2 font-semibold">
      <GitFork className="text-accent" />
      Fork {before ? 'before' : 'after'} this step
    </h3>
  )
  return (
    <div ref={box} className="contents">
      {mode === 'fork' ? (
        <ForkForm
          key={selected}
          {...props}
          step={before ?? step}
          reviewed={following ? branch.id : step.branch}
          run={{ id: branch.run, options }}
          heading={heading}
        />
      ) : (
        <SendForm key={branch.id} branch={branch} heading={heading}>
          <Suggestions
            chosen={[]}
            onToggle={(prompt) => focusComposer({ mode: 'fork', variants: [prompt] })}
          />
        </SendForm>
      )}
    </div>
  )
}

/** Continues or steers the selected branch, or forks after the selected step. */
export function Composer(selection: Selection) {
  const options = useGraphPart((graph) => graph.run.options)
  return options && <ComposerFor {...selection} options={options} />
}

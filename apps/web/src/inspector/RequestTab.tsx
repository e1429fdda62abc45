import {
  type Block,
  type ContextInfo,
  counted,
  headline,
  type Message,
  type Step,
  textOf,
} from '@anabranch/core'
import { clsx } from 'clsx'
import { Check } from 'lucide-react'
import { useMemo } from 'react'
import { useApi } from '../data/queries.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { Chevron, useFold } from '../ui/Fold.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { ErrorNote, Pending } from '../ui/states.tsx'
import { Windowed } from '../ui/Windowed.tsx'

const ROW_HEIGHT = 29

function gistOf(block: Block): string {
  if (block.type === 'tool_use') return `calls ${block.name}`
  if (block.type === 'text' || block.type === 'tool_result')
    return headline(textOf([block]).slice(0, 2000), 80)
  return block.type.replaceAll('_', ' ')
}

function Value({ value }: { value: unknown }) {
  const isText = typeof value === 'string'
  const text = useMemo(() => (typeof value === 'string' ? value : JSON.stringify(value, null, 2)), [value])
  return (
    <PlainText text={text} language={isText ? undefined : 'json'} className="border-t bg-canvas px-4 py-2" />
  )
}

interface PartProps {
  id: string
  name: string
  gist: string
  value: unknown
  cached: 'cached' | 'partly cached' | undefined
}

function Part({ id, name, gist, value, cached }: PartProps) {
  const [open, toggle] = useFold(`request.${id}`)
  return (
    <div className="border-b">
      <button
        type="button"
        aria-expanded={open}
        onClick={toggle}
        className="flex h-7 w-full items-center gap-1.5 pr-4 pl-3 text-left -outline-offset-2 hover:bg-hover"
      >
        <Chevron open={open} />
        <span className="w-15 shrink-0 font-medium">{name}</span>
        <bdi className="min-w-0 flex-1 truncate text-muted">{gist}</bdi>
        {cached && (
          <span className="flex shrink-0 items-center gap-1 text-sm text-done">
            <Check />
            {cached}
          </span>
        )}
      </button>
      {open && <Value value={value} />}
    </div>
  )
}

function cacheStateOf(
  cached: ContextInfo['cached'] | undefined,
  index: number,
  { content }: Message,
): PartProps['cached'] {
  const through = cached?.through
  if (!through || index > through.message) return undefined
  return index < through.message || through.block >= content.length - 1 ? 'cached' : 'partly cached'
}

function hasOpenCalls(messages: readonly Message[]): boolean {
  const lastTurn = messages
    .slice(messages.findLastIndex(({ role }) => role === 'assistant'))
    .flatMap(({ content }) => content)
  const count = (type: Block['type']) => lastTurn.filter((block) => block.type === type).length
  return count('tool_use') > count('tool_result')
}

export function RequestTab({ step }: { step: Step }) {
  const input = { params: { step: step.id } }
  const {
    data: request,
    error,
    refetch,
  } = useApi('fresh', 'GET /steps/:step/request', input, { keepPrevious: true })
  const scripted = request?.provider === 'demo'
  const context = useApi('fresh', 'GET /steps/:step/context', request && !scripted ? input : null, {
    keepPrevious: true,
  })
  if (error || !request) return <Pending error={error} onRetry={refetch} className="m-4" />

  const { model, system, messages } = request
  const tools = [...request.tools, ...(request.serverTools ?? [])]
  const cached = context.data?.cached
  const prefix = cached ? 'cached' : undefined
  return (
    <>
      <div className="flex shrink-0 items-start gap-2 border-b px-4 py-2.5 text-sm text-muted">
        <div className="min-w-0 flex-1">
          <p>
            A fork from here sends this to <code>{model}</code>, then its own instruction.
            {hasOpenCalls(messages) && ' Calls that have no result yet get one first.'}
          </p>
          {context.data && (
            <p className={clsx('tabular-nums', cached && 'text-done')}>
              {cached
                ? `${cached.tokens.toLocaleString('en-US')} of ${counted(context.data.tokens, 'token')} should be cached.`
                : 'None of it is known to be cached now.'}
            </p>
          )}
          <ErrorNote error={context.error} />
        </div>
        <CopyButton
          label="Copy the request as JSON"
          className="-mr-1.25"
          text={() => JSON.stringify(request, null, 2)}
        />
      </div>
      <Scroller label="Request" className="flex-1">
        <Part
          id="tools"
          name="tools"
          gist={tools.map(({ name }) => name).join(', ')}
          value={tools}
          cached={prefix}
        />
        <Part id="system" name="system" gist={headline(system, 80)} value={system} cached={prefix} />
        <Windowed
          count={messages.length}
          rowHeight={ROW_HEIGHT}
          row={(index) => {
            const message = messages[index]
            return (
              message && (
                <Part
                  key={index}
                  id={String(index)}
                  name={message.role}
                  gist={message.content.slice(0, 4).map(gistOf).join(' · ')}
                  value={message.content}
                  cached={cacheStateOf(cached, index, message)}
                />
              )
            )
          }}
        />
      </Scroller>
    </>
  )
}

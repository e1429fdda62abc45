import type { BranchId, HunkChoice } from '@anabranch/core'
import { clsx } from 'clsx'
import { Check, CircleCheck, Sparkles, TriangleAlert, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { PlainText } from '../diff/PlainText.tsx'
import { Button } from '../ui/Button.tsx'
import { TextArea } from '../ui/fields.tsx'
import { withLineFeeds } from '../ui/line-endings.ts'
import { type Hunk, textOfChoice } from './hunks.ts'
import { SideHeading, useLabels } from './SideHeading.tsx'

interface VersionProps {
  heading: ReactNode
  name: string
  text: string
  language: string | undefined
  taken: boolean
  onTake(): void
}

function Version({ heading, name, text, language, taken, onTake }: VersionProps) {
  return (
    <div className={clsx('min-w-0 flex-1 basis-64 transition-colors', taken ? 'bg-added' : 'bg-surface')}>
      <div className="flex items-center gap-2 border-b bg-surface px-2.5 py-1.5">
        {heading}
        <Button
          size="small"
          icon={taken ? Check : undefined}
          aria-label={`Take ${name}`}
          aria-pressed={taken}
          onClick={onTake}
        >
          Take
        </Button>
      </div>
      <div className="px-2.5 py-2">
        {text === '' ? (
          <p className="text-sm text-muted italic">No lines</p>
        ) : (
          <PlainText text={text} language={language} />
        )}
      </div>
    </div>
  )
}

function SideVersion({
  branches,
  ...version
}: Omit<VersionProps, 'heading' | 'name'> & { branches: BranchId[] }) {
  return <Version {...version} name={useLabels(branches)} heading={<SideHeading branches={branches} />} />
}

const BASE_HEADING = (
  <div className="min-w-0 flex-1 text-muted">
    <p className="font-semibold">Base</p>
    <p className="truncate text-sm">Before they parted</p>
  </div>
)

interface HunkCardProps {
  title: string
  hunk: Hunk
  choice: HunkChoice | null
  language: string | undefined
  editable: boolean
  onChoose(choice: HunkChoice): void
  /** Given while there is typed text that a choice replaced. */
  onRestore: (() => void) | undefined
  onAsk: (() => void) | undefined
}

export function HunkCard({
  title,
  hunk,
  choice,
  language,
  editable,
  onChoose,
  onRestore,
  onAsk,
}: HunkCardProps) {
  const taken = choice && 'take' in choice ? choice.take : []
  const everySide = hunk.sides.flatMap(({ branches }) => branches.slice(0, 1))
  const hasAll = taken.length === everySide.length
  const [first, ...others] = hunk.sides.map(({ branches, text }) => (
    <SideVersion
      key={branches[0]}
      branches={branches}
      text={text}
      language={language}
      taken={branches.some((id) => taken.includes(id))}
      onTake={() => onChoose({ take: branches.slice(0, 1) })}
    />
  ))
  const result = choice ? textOfChoice(hunk, choice) : ''
  return (
    <section
      aria-label={title}
      className={clsx('overflow-clip rounded-md border', !choice && 'border-attention/60')}
    >
      <div className="flex flex-wrap gap-px border-b bg-line">
        {first}
        <Version
          heading={BASE_HEADING}
          name="the base"
          text={hunk.base}
          language={language}
          taken={choice !== null && 'base' in choice}
          onTake={() => onChoose({ base: true })}
        />
        {others}
      </div>
      <div className="flex flex-col gap-1.5 bg-canvas px-2.5 pt-1.5 pb-2.5">
        <div className="flex items-center gap-2">
          {choice ? <CircleCheck className="text-done" /> : <TriangleAlert className="text-attention" />}
          <p className="mr-auto font-semibold">
            Result <span className="font-normal text-muted">· {title}</span>
          </p>
          {onRestore && (
            <Button size="small" icon={Undo2} onClick={onRestore}>
              Restore my text
            </Button>
          )}
          <Button size="small" onClick={() => onChoose({ take: hasAll ? taken.toReversed() : everySide })}>
            {hasAll ? 'Swap their order' : everySide.length > 2 ? 'Take all' : 'Take both'}
          </Button>
          {onAsk && (
            <Button size="small" icon={Sparkles} onClick={onAsk}>
              Ask an agent
            </Button>
          )}
        </div>
        <TextArea
          aria-label={`Result of ${title.toLowerCase()}`}
          dir="ltr"
          spellCheck={false}
          readOnly={!editable}
          placeholder={
            choice ? 'No lines' : editable ? 'Take a side, or write the lines here' : 'Take a side'
          }
          className="max-h-96 font-mono text-sm"
          value={withLineFeeds(result).replace(/\n$/, '')}
          onChange={(value) => onChoose({ text: value === '' ? '' : `${value}\n` })}
        />
      </div>
    </section>
  )
}

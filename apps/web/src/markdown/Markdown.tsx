import { isTooHardToParse } from '@anabranch/core'
import { clsx } from 'clsx'
import { memo, useMemo } from 'react'
import { PlainText } from '../diff/PlainText.tsx'
import { safeProse } from '../ui/safe-text.ts'
import { Windowed } from '../ui/Windowed.tsx'
import { markdownElements } from './elements.tsx'
import { splitSections } from './sections.ts'
import './markdown.css'

/** Finished text is parsed whole up to here, so that references find their targets. */
const SECTION_WHEN_FINISHED = 12_000
const SECTION_WHILE_STREAMING = 400
/** Parsing a longer block at every word would delay typing, so it stays plain until it ends. */
const LONGEST_GROWING_SECTION = 3000
const PIXELS_PER_CHARACTER = 0.4

const Section = memo(function Section({ text, growing }: { text: string; growing: boolean }) {
  if ((growing && text.length > LONGEST_GROWING_SECTION) || isTooHardToParse(text))
    return <PlainText text={text} prose className="markdown-section" />
  return (
    <div dir="auto" className="markdown-section">
      {markdownElements(safeProse(text))}
    </div>
  )
})

interface MarkdownProps {
  text: string
  /** The text is still growing: only its last blocks are parsed again, and a caret follows it. */
  streaming?: boolean
  className?: string
}

/** Untrusted Markdown. HTML in it stays text, and nothing in it makes a request. */
export const Markdown = memo(function Markdown({ text, streaming, className }: MarkdownProps) {
  const size = streaming ? SECTION_WHILE_STREAMING : SECTION_WHEN_FINISHED
  const sections = useMemo(() => splitSections(text, size), [text, size])
  return (
    <div className={clsx('markdown', streaming && 'markdown-streaming', className)}>
      <Windowed
        count={sections.length}
        rowHeight={size * PIXELS_PER_CHARACTER}
        batch={streaming ? sections.length : 1}
        row={(index) => (
          <Section
            key={index}
            text={sections[index] ?? ''}
            growing={!!streaming && index === sections.length - 1}
          />
        )}
      />
    </div>
  )
})

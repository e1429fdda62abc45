import { clsx } from 'clsx'
import { memo, useMemo } from 'react'
import { splitLines, terminalLine } from '../ui/safe-text.ts'
import { Windowed } from '../ui/Windowed.tsx'
import { colourLines, useHighlight } from './colours.ts'
import { hangingIndent, LINE_HEIGHT, LineText } from './LineText.tsx'

interface PlainTextProps {
  text: string
  /** A language's name or file extension, for syntax colours. */
  language?: string
  /** In the page's own font, each line in its own direction. */
  prose?: boolean
  className?: string
}

/** Untrusted text of any size, such as a command's output. It wraps, and scrolls with what holds it. */
export const PlainText = memo(function PlainText({ text, language, prose, className }: PlainTextProps) {
  const highlight = useHighlight(language)
  const lines = useMemo(() => splitLines(text), [text])
  const colours = useMemo(
    () => colourLines(highlight, language, language ? lines.map(terminalLine) : []),
    [highlight, language, lines],
  )
  return (
    <div className={clsx(prose ? 'whitespace-pre-wrap wrap-anywhere' : 'code', className)}>
      <Windowed
        count={lines.length}
        rowHeight={LINE_HEIGHT}
        row={(index) => (
          <div
            key={index}
            dir={prose ? 'auto' : undefined}
            className={language && 'code-hanging'}
            style={language ? hangingIndent(lines[index] ?? '') : undefined}
          >
            <LineText text={terminalLine(lines[index] ?? '')} tokens={colours(index)} />
          </div>
        )}
      />
    </div>
  )
})

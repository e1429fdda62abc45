import { counted } from '@anabranch/core'
import { type CSSProperties, useState } from 'react'
import { revealUnseen } from '../ui/safe-text.ts'
import { emphasize, type TextRange, type Token } from './tokens.ts'
import './code.css'

export const LINE_HEIGHT = 19
const SHOWN_AT_FIRST = 2000
const SHOWN_PER_CLICK = 20_000

/** Indents the wrapped part of a `code-text` or `code-hanging` line beyond its start, so that the code keeps its shape. */
export function hangingIndent(text: string): CSSProperties {
  const indent = /^[ \t]{0,12}/.exec(text)?.[0].replaceAll('\t', '  ').length ?? 0
  return { '--hang': `${Math.min(indent, 12) + 2}ch` } as CSSProperties
}

function LongLine({ text }: { text: string }) {
  const [shown, setShown] = useState(SHOWN_AT_FIRST)
  return (
    <>
      {revealUnseen(text.slice(0, shown))}
      {shown < text.length && (
        <button
          type="button"
          className="ml-1 indent-0 font-sans text-accent select-none hover:underline"
          onClick={(event) => {
            event.stopPropagation()
            setShown(shown + SHOWN_PER_CLICK)
          }}
        >
          … {counted(text.length - shown, 'more character')}
        </button>
      )}
    </>
  )
}

interface LineTextProps {
  text: string
  tokens?: readonly Token[]
  changed?: TextRange
}

/** One line of untrusted text, of any length. */
export function LineText({ text, tokens = [{ text }], changed }: LineTextProps) {
  if (text.length > SHOWN_AT_FIRST) return <LongLine text={text} />
  // An empty row would be left out of a copied selection.
  if (text === '') return <br />
  return (changed ? emphasize(tokens, changed) : tokens).map((token, index) =>
    token.className ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: tokens have no identity but their place
      <span key={index} className={token.className}>
        {revealUnseen(token.text)}
      </span>
    ) : (
      revealUnseen(token.text)
    ),
  )
}

export interface Token {
  text: string
  className?: string
}

/** From one offset in a line up to another. */
export type TextRange = readonly [start: number, end: number]

/** Splits tokens at the edges of a range, and marks those inside it. */
export function emphasize(tokens: readonly Token[], [start, end]: TextRange): Token[] {
  let offset = 0
  return tokens.flatMap(({ text, className }) => {
    const from = Math.max(start - offset, 0)
    const to = Math.max(end - offset, 0)
    offset += text.length
    return [
      { text: text.slice(0, from), className },
      { text: text.slice(from, to), className: `${className ?? ''} code-changed` },
      { text: text.slice(to), className },
    ].filter((token) => token.text !== '')
  })
}

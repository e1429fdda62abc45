import { stripVTControlCharacters, styleText } from 'node:util'
import type { ErrorBody } from '@anabranch/core'

export const EXIT = { done: 0, failed: 1, usage: 2, blocked: 3, interrupted: 130 } as const

// Read from the arguments themselves, since a usage error must be JSON too, and at once, since a script gets its own.
const end = process.argv.indexOf('--')
const asJson = (end < 0 ? process.argv : process.argv.slice(0, end)).includes('--json')

export const wantsJson = () => asJson

/** Text from a model, a file or a log must not drive the terminal. */
export const plain = (text: string) =>
  stripVTControlCharacters(text.replaceAll('\r\n', '\n')).replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    '\ufffd',
  )

export type Style = Parameters<typeof styleText>[0]
export type Span = string | { readonly text: string; readonly style: Style }

/** Styles travel beside the text until it is printed, so that all text can be made plain first. */
export type Text = Span | readonly Text[]

export const styled = (style: Style, text: string): Span => ({ text, style })

export const unstyled = (span: Span) => (typeof span === 'string' ? span : span.text)

export const joined = (parts: readonly Text[], separator: Span): Text =>
  parts.filter((part) => part !== '').map((part, at) => (at === 0 ? part : [separator, part]))

/** `styleText` leaves the text alone in a pipe, and under NO_COLOR. */
function render(text: Text): string {
  if (typeof text === 'string') return plain(text)
  return 'style' in text ? styleText(text.style, plain(text.text)) : text.map(render).join('')
}

export function print(text: Text) {
  process.stdout.write(`${render(text)}\n`)
}

let held: string[] | undefined

/** Progress and advice go to standard error, which leaves the output to the result. */
export function note(text: string) {
  if (held) held.push(text)
  else process.stderr.write(`${plain(text)}\n`)
}

/** Buffers notes while a question is on screen. Returns the function that prints them. */
export function holdNotes(): () => void {
  const notes: string[] = []
  held = notes
  return () => {
    held = undefined
    for (const text of notes) note(text)
  }
}

/** Prints a command's result: as JSON with `--json`, else as `forPeople` words it. */
export function printResult<T>(value: T, forPeople: (value: T) => Text) {
  if (!wantsJson()) return print(forPeople(value))
  // JSON leaves the second block of control characters as they are, and some terminals obey them.
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  process.stdout.write(`${JSON.stringify(value).replace(/\p{Cc}/gu, escaped)}\n`)
}

export function printError({ code, message, hint }: ErrorBody) {
  if (wantsJson()) printResult({ error: { code, message, hint } }, String)
  else note(`${message}\n${hint}`)
}

/** Pads the cells so that they line up, one row to a line, even for a file whose name holds a line break. */
export function aligned(rows: readonly (readonly Span[])[]): Span[][] {
  const oneLine = (cell: Span) => unstyled(cell).replaceAll('\n', '\\n')
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, oneLine(cell).length)
  }
  return rows.map((row) => {
    const last = row.findLastIndex((cell) => unstyled(cell) !== '')
    return row.slice(0, last + 1).map((cell, column) => {
      const width = widths[column] ?? 0
      const text = oneLine(cell).padEnd(column === last || width === 0 ? 0 : width + 2)
      return typeof cell === 'string' ? text : { ...cell, text }
    })
  })
}

export const table = (rows: readonly (readonly string[])[]): string =>
  aligned(rows)
    .map((row) => row.join('').trimEnd())
    .join('\n')

/** In a pipe there is no edge to stay within. */
export const screenWidth = () => process.stdout.columns || Number.POSITIVE_INFINITY

import { stripVTControlCharacters } from 'node:util'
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

export function print(text: string) {
  process.stdout.write(`${plain(text)}\n`)
}

let held: string[] | undefined

/** Progress and advice go to standard error, which leaves the output to the result. */
export function note(text: string) {
  if (held) held.push(text)
  else process.stderr.write(`${plain(text)}\n`)
}

/** Keeps notes from burying a question. Returns how to let them out. */
export function holdNotes(): () => void {
  const notes: string[] = []
  held = notes
  return () => {
    held = undefined
    for (const text of notes) note(text)
  }
}

/** Prints a command's result: as JSON with `--json`, else as `forPeople` words it. */
export function printResult<T>(value: T, forPeople: (value: T) => string) {
  if (!wantsJson()) return print(forPeople(value))
  // JSON leaves the second block of control characters as they are, and some terminals obey them.
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  process.stdout.write(`${JSON.stringify(value).replace(/\p{Cc}/gu, escaped)}\n`)
}

export function printError({ code, message, hint }: ErrorBody) {
  if (wantsJson()) printResult({ error: { code, message, hint } }, String)
  else note(`${message}\n${hint}`)
}

/** Rows in aligned columns, one to a line, even for a file whose name holds a line break. */
export function table(given: readonly (readonly string[])[]): string {
  const rows = given.map((row) => row.map((cell) => cell.replaceAll('\n', '\\n')))
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length)
  }
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

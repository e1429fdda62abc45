import { AnabranchError, counted } from '@anabranch/core'
import { splitLines } from '@anabranch/trees'

// What one tool result may cost the model's context.
export const MAX_LINES = 2000
const MAX_CHARACTERS = 50_000

/** The first of `lines` that fit together. */
export function fitting(lines: readonly string[], maxLines = MAX_LINES): string[] {
  let characters = 0
  return lines.slice(0, maxLines).filter((line) => {
    characters += line.length
    return characters <= MAX_CHARACTERS
  })
}

export const numbered = (lines: readonly string[], first: number) =>
  lines.map((line, index) => `${first + index}\t${line}`)

/** A page of a file with line numbers, and how to get the next. */
export function pageOf(text: string, offset: number, limit: number): string {
  const lines = splitLines(text)
  if (lines.length === 0) return '(The file is empty.)'
  const first = lines[offset - 1]
  if (first === undefined) {
    throw new AnabranchError('past-the-end', `The file has only ${counted(lines.length, 'line')}.`, {
      hint: 'Give a smaller offset.',
    })
  }
  const page = fitting(lines.slice(offset - 1, offset - 1 + limit))
  const last = offset + Math.max(page.length, 1) - 1
  const notes = [
    page.length === 0 &&
      `Line ${offset} is cut here: it has ${counted(first.length, 'character')}. Use grep or bash for the rest.`,
    last < lines.length && `Lines ${offset} to ${last} of ${lines.length}. Go on with offset ${last + 1}.`,
  ].filter((note) => note !== false)
  const shown = numbered(page.length > 0 ? page : [first.slice(0, MAX_CHARACTERS)], offset).join('')
  return notes.length > 0 ? `${shown}\n[${notes.join(' ')}]` : shown
}

const HEAD = { lines: 100, characters: 5000 }

/** A command's output whole, or its start and its end, where the first error and the verdict usually are. */
export function endsOf(output: string, wholeAt: string): string {
  const lineCount = countLines(output)
  if (output.length <= MAX_CHARACTERS && lineCount <= MAX_LINES) return output
  const head = splitLines(output.slice(0, HEAD.characters)).slice(0, HEAD.lines).join('')
  const rest = output.slice(Math.max(head.length, output.length - (MAX_CHARACTERS - HEAD.characters)))
  const tail = splitLines(rest)
    .slice(-(MAX_LINES - HEAD.lines))
    .join('')
  const note = `[The middle is left out. All ${counted(lineCount, 'line')} are kept: give read_file or grep the path ${wholeAt}]`
  return `${head.replace(/\n$/, '')}\n${note}\n${tail}`
}

function countLines(text: string): number {
  let count = text.endsWith('\n') ? 0 : 1
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

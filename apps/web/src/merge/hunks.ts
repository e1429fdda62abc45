import type { ConflictSegment, FileResolution, HunkChoice } from '@anabranch/core'

export type Hunk = Extract<ConflictSegment, { type: 'hunk' }>

/** What has been decided in a file so far: a choice for each hunk, or the whole text. */
export interface FileDraft {
  hunks: (HunkChoice | null)[]
  whole: string | null
}

export const hunksOf = (segments: readonly ConflictSegment[]) =>
  segments.filter((part) => part.type === 'hunk')

const endLine = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`)

const joinLines = (parts: readonly string[]) =>
  parts.filter((part) => part !== '').reduce((text, part) => endLine(text) + part, '')

export function textOfChoice({ base, sides }: Hunk, choice: HunkChoice): string {
  if ('text' in choice) return choice.text
  if ('base' in choice) return base
  const textOf = (taken: string) => sides.find(({ branches }) => branches.some((id) => id === taken))?.text
  return joinLines(choice.take.map((taken) => textOf(taken) ?? base))
}

/** The whole file as decided so far. An open hunk shows as markers, which the server will not take. */
export function assemble(segments: readonly ConflictSegment[], choices: FileDraft['hunks']): string {
  let next = 0
  return joinLines(
    segments.map((segment) => {
      if (segment.type === 'clean') return segment.text
      const choice = choices[next++]
      if (choice) return textOfChoice(segment, choice)
      return `<<<<<<<\n${segment.sides.map(({ text }) => endLine(text)).join('=======\n')}>>>>>>>\n`
    }),
  )
}

/** A text field drops carriage returns, and a hunk's field hides the last line ending. This puts back the file's own. */
export function withEndingsOf(segments: readonly ConflictSegment[], { hunks, whole }: FileDraft): FileDraft {
  const original = segments
    .map((part) => (part.type === 'clean' ? part.text : (part.sides[0]?.text ?? '')))
    .join('')
  const isCrlf = (original.split('\r\n').length - 1) * 2 > original.split('\n').length - 1
  const restore = (text: string) => (isCrlf ? text.replace(/\r?\n/g, '\r\n') : text)
  const last = segments.at(-1)
  const endsOpen = last?.type === 'hunk' && last.sides.every(({ text }) => !text.endsWith('\n'))
  return {
    whole: whole === null ? null : restore(whole),
    hunks: hunks.map((choice, index) => {
      if (!choice || !('text' in choice)) return choice
      return {
        text: restore(endsOpen && index === hunks.length - 1 ? choice.text.replace(/\n$/, '') : choice.text),
      }
    }),
  }
}

/** Null while a hunk is undecided. */
export function resolutionOf(segments: readonly ConflictSegment[], draft: FileDraft): FileResolution | null {
  const { hunks, whole } = withEndingsOf(segments, draft)
  if (whole !== null) return { text: whole }
  return hunks.length > 0 && hunks.every((choice) => choice !== null) ? { hunks } : null
}

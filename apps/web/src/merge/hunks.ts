import type {
  ConflictDetail,
  ConflictSegment,
  FileDraft,
  FileResolution,
  HunkChoice,
  SyntaxPlace,
} from '@anabranch/core'
import { takenParts } from '@anabranch/core'
import { restoreEndings, usualEnding } from '../ui/line-endings.ts'

export type Hunk = Extract<ConflictSegment, { type: 'hunk' }>

export const hunksOf = (segments: readonly ConflictSegment[]) =>
  segments.filter((part) => part.type === 'hunk')

const endLine = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`)

const joinLines = (parts: readonly string[]) =>
  parts.filter((part) => part !== '').reduce((text, part) => endLine(text) + part, '')

export function textOfChoice({ base, sides }: Hunk, choice: HunkChoice): string {
  if ('text' in choice) return choice.text
  if ('base' in choice) return base
  const textOf = (taken: string) => sides.find(({ branches }) => branches.some((id) => id === taken))?.text
  const texts = choice.take.map((taken) => textOf(taken) ?? base)
  return joinLines(takenParts(base, texts))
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
  const linesOf = (part: ConflictSegment) =>
    part.type === 'clean' ? part.text : joinLines([...part.sides.map(({ text }) => text), part.base])
  const usual = usualEnding(
    segments.map((part) => (part.type === 'clean' ? part.text : (part.sides[0]?.text ?? ''))).join(''),
  )
  const originals = hunksOf(segments).map(linesOf)
  const last = segments.at(-1)
  const endsOpen = last?.type === 'hunk' && last.sides.every(({ text }) => !text.endsWith('\n'))
  return {
    whole: whole === null ? null : restoreEndings(joinLines(segments.map(linesOf)), whole, usual),
    hunks: hunks.map((choice, index) => {
      if (!choice || !('text' in choice)) return choice
      const text = endsOpen && index === hunks.length - 1 ? choice.text.replace(/\r?\n$/, '') : choice.text
      return { text: restoreEndings(originals[index] ?? '', text, usual) }
    }),
  }
}

const typedIn = (choice: HunkChoice | null | undefined) =>
  choice && 'text' in choice ? choice.text : undefined

/** The next draft, holding on to whatever typed text it does away with. */
export function keepingTyped(before: FileDraft, next: FileDraft): FileDraft {
  const replaced = { ...(next.replaced ?? before.replaced) }
  for (const [index, choice] of before.hunks.entries()) {
    const text = typedIn(choice)
    if (text && typedIn(next.hunks[index]) === undefined) replaced[index] = text
  }
  if (before.whole && next.whole === null) replaced.whole = before.whole
  return { ...next, replaced }
}

/** Brings replaced text back. Text that was typed since takes its place, so this can be done again. */
export function restoringTyped(draft: FileDraft, part: number | 'whole'): FileDraft {
  const { [part]: text = '', ...replaced } = draft.replaced ?? {}
  const typed = part === 'whole' ? draft.whole : typedIn(draft.hunks[part])
  if (typed) Object.assign(replaced, { [part]: typed })
  return part === 'whole'
    ? { ...draft, whole: text, replaced }
    : { ...draft, hunks: draft.hunks.with(part, { text }), replaced }
}

/** What the resolver shows: the resolution that would land, or while there is none, the work so far. */
export function draftOf({ segments, resolution, draft }: ConflictDetail): FileDraft {
  const hunks = hunksOf(segments ?? [])
  const saved = { whole: null, ...draft, hunks: hunks.map((_, index) => draft?.hunks[index] ?? null) }
  if (!resolution) return saved
  if ('text' in resolution) return { ...saved, whole: resolution.text }
  const taken = 'take' in resolution ? { take: [resolution.take] } : null
  const choices = 'hunks' in resolution ? resolution.hunks : hunks.map(() => taken)
  return keepingTyped(saved, { hunks: choices, whole: null })
}

/** The draft after one syntax-merged hunk is reopened: it is undecided, and the others keep their merged text. */
export function draftAround(
  reopened: SyntaxPlace,
  places: readonly SyntaxPlace[],
  segments: readonly ConflictSegment[],
): FileDraft {
  const identify = ({ base, sides }: Pick<Hunk, 'base' | 'sides'>) =>
    JSON.stringify([base, sides.map(({ text }) => text)])
  const left = [...places]
  const hunks = hunksOf(segments).map((hunk) => {
    const place = left[0] && identify(left[0]) === identify(hunk) ? left.shift() : undefined
    return place && place !== reopened ? { text: place.text } : null
  })
  return { hunks, whole: null }
}

/** Null while a hunk is undecided. */
export function resolutionOf(segments: readonly ConflictSegment[], draft: FileDraft): FileResolution | null {
  const { hunks, whole } = withEndingsOf(segments, draft)
  if (whole !== null) return { text: whole }
  return hunks.length > 0 && hunks.every((choice) => choice !== null) ? { hunks } : null
}

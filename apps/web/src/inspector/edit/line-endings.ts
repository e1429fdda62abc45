import { diffArrays } from 'diff'

const ENDING = /\r\n|\r|\n/g

/** Text as a text field holds it. */
export const withLineFeeds = (text: string) => text.replace(ENDING, '\n')

/** Gives edited text the original's line endings again: its own to each kept line, and the first one to new lines. */
export function restoreLineEndings(original: string, edited: string): string {
  const endings = original.match(ENDING) ?? []
  const usual = endings[0] ?? '\n'
  if (endings.every((ending) => ending === usual)) return edited.replaceAll('\n', usual)
  const lines = edited.split('\n')
  const restored: string[] = []
  let at = 0
  for (const { added, removed, value } of diffArrays(original.split(ENDING), lines)) {
    for (const line of value) {
      const ending = added ? usual : (endings[at++] ?? usual)
      if (!removed) restored.push(restored.length === lines.length - 1 ? line : line + ending)
    }
  }
  return restored.join('')
}

import { diffArrays } from 'diff'

const linesOf = (text: string) => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []

/** As a text field has it. */
export const withLineFeeds = (text: string) => text.replace(/\r\n?/g, '\n')

export function usualEnding(text: string): string {
  const endings = text.match(/\r\n?|\n/g) ?? []
  const isUsual = (ending: string) => endings.filter((each) => each === ending).length * 2 > endings.length
  return ['\r\n', '\r'].find(isUsual) ?? '\n'
}

/** Gives each typed line the ending that it has in the original, and new lines the usual one. */
export function restoreEndings(original: string, typed: string, usual = usualEnding(original)): string {
  if (typed.includes('\r') || (usual === '\n' && !original.includes('\r'))) return typed
  const old = linesOf(original)
  let at = 0
  return diffArrays(old.map(withLineFeeds), linesOf(typed))
    .flatMap(({ added, removed, value }) => {
      if (added) return value.map((line) => line.replace('\n', usual))
      at += value.length
      return removed ? [] : old.slice(at - value.length, at)
    })
    .join('')
}

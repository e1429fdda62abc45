import { AnabranchError } from '@anabranch/core'
import type { Segment } from './types.ts'

const MARKER = /^(?:\xef\xbb\xbf)?(?:(?:<{7}|>{7}|\|{7})(?: [^\r\n]*)?|={7})$/gm
/** In these, a row of equals signs underlines a heading. */
const PROSE = /\.(md|mdx|markdown|rst|txt|adoc)$|(^|\/)[A-Z]+$/

export const endLine = (text: string, ending = '\n') =>
  text === '' || text.endsWith('\n') ? text : text + ending

/** The file with git's conflict markers, base included, for a person's editor or for a model. */
export function withConflictMarkers(segments: readonly Segment[], labelOf = (side: string) => side): string {
  const parts = segments.map((segment) => {
    if (segment.kind === 'clean') return segment.text
    const labels = segment.sides.map(({ side }) => labelOf(side).replace(/\s+/g, ' '))
    const [first, ...others] = segment.sides.map(({ text }) => endLine(text))
    const rest = others.map((text, index) => `=======\n${text}>>>>>>> ${labels[index + 1]}\n`)
    return `<<<<<<< ${labels[0]}\n${first}||||||| base\n${endLine(segment.base)}${rest.join('')}`
  })
  return parts.join('')
}

/** Refuses text that holds a marker, unless one of the versions being merged has that very line. */
export function refuseConflictMarkers(path: string, text: string, originals: () => readonly string[]): void {
  const found = [...text.matchAll(MARKER)].filter(([line]) => !(line.startsWith('=') && PROSE.test(path)))
  if (found.length === 0) return
  const known = new Set(originals().flatMap((original) => original.match(MARKER) ?? []))
  const marker = found.find(([line]) => !known.has(line))
  if (!marker) return
  const line = text.slice(0, marker.index).split('\n').length
  throw new AnabranchError(
    'conflict-markers',
    `The resolution of ${path} still has a conflict marker on line ${line}.`,
    {
      hint: 'Keep the lines that you want, remove the <<<<<<<, |||||||, ======= and >>>>>>> lines, and resolve it again.',
    },
  )
}

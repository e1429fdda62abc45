import { useQuery } from '@tanstack/react-query'
import type { Token } from './tokens.ts'

/** Up to this many lines are coloured in one go. Longer text goes in blocks, as they come on screen. */
const WHOLE_LINES = 800
const BLOCK_LINES = 32
/** Grammars can take quadratic time on a long line. */
const LONGEST_LINE = 500

type Highlight = typeof import('./grammars.ts').highlight

/** Gives the tokens of a line by its index, where it has colours. */
export type Colours = (index: number) => readonly Token[] | undefined

export const languageOf = (path: string) => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase()

/** Loads the grammars the first time that some code needs them. Until then, code shows without colours. */
export function useHighlight(language: string | undefined): Highlight | undefined {
  return useQuery({
    queryKey: ['fixed', 'grammars'],
    queryFn: async () => (await import('./grammars.ts')).highlight,
    enabled: language !== undefined,
    gcTime: Infinity,
  }).data
}

export function colourLines(
  highlight: Highlight | undefined,
  language: string | undefined,
  lines: readonly string[],
): Colours {
  if (!highlight || !language) return () => undefined
  const size = lines.length <= WHOLE_LINES ? WHOLE_LINES : BLOCK_LINES
  const blocks = new Map<number, Token[][] | null>()
  const isShort = (line = '') => line.length <= LONGEST_LINE
  return (index) => {
    if (!isShort(lines[index])) return undefined
    const start = index - (index % size)
    if (!blocks.has(start)) {
      const block = lines.slice(start, start + size).map((line) => (isShort(line) ? line : ''))
      blocks.set(start, highlight(language, block))
    }
    return blocks.get(start)?.[index - start]
  }
}

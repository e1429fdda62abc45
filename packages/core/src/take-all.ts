/** As text, or as bytes read one to a character. */
const BOM = /^(\uFEFF|\xEF\xBB\xBF)/

/**
 * The parts of a hunk in which several sides are taken, each of which starts a line. A byte order mark or a missing
 * final newline makes the base's line beside an addition part of every side, and that line is wanted only once.
 */
export function takenParts(base: string, texts: readonly string[]): string[] {
  if (texts.length < 2) return [...texts]
  const mark = texts.map((text) => BOM.exec(text)?.[0]).find(Boolean) ?? ''
  const kept = base.replace(BOM, '')
  let parts = texts.map((text) => text.replace(BOM, ''))
  if (kept && BOM.test(base) && parts.every((part) => part.endsWith(`\n${kept}`)))
    parts = [...parts.map((part) => part.slice(0, -kept.length)), kept]
  else if (
    /[^\n]$/.test(kept) &&
    parts.every((part) => part.startsWith(`${kept}\n`) || part.startsWith(`${kept}\r\n`))
  )
    parts = parts.map((part, index) => (index === 0 ? part : part.slice(part.indexOf('\n', kept.length) + 1)))
  const [first = '', ...rest] = parts.filter((part) => part !== '')
  return [mark + first, ...rest]
}

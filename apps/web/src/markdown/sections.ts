const FENCE = /^\s*(`{3,}|~{3,})/
/** After a blank line, anything but a list item or indented text begins a block that stands alone. */
const STANDS_ALONE = /^(?![-*+]\s|\d+[.)]\s|\s|$)/

/** Cuts Markdown between blocks into parts of at least `size` characters. More text changes only the last. */
export function splitSections(text: string, size: number): string[] {
  const sections: string[] = []
  let section = ''
  let fence: string | undefined
  for (const line of text.split(/(?<=\n)/)) {
    if (!fence && section.length >= size && section.endsWith('\n\n') && STANDS_ALONE.test(line)) {
      sections.push(section)
      section = ''
    }
    section += line
    const mark = FENCE.exec(line)?.[1]
    if (!fence) fence = mark
    else if (mark?.startsWith(fence) && line.trim() === mark) fence = undefined
  }
  return [...sections, section]
}

const LONGEST_SECTION = 30_000
/** The cost of one paragraph with this many marks is the most that a section may have. */
const MOST_MARKS = 400
const BETWEEN_PARAGRAPHS = /\n(?=\n|[ \t]*(?:[-*+] |\d+\. |\|))/
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){24}/m

/** The parser takes quadratic time on some text, and recurses on nesting. Such text shows as it is. */
export function isTooHardToParse(section: string): boolean {
  if (section.length > LONGEST_SECTION || DEEP_NESTING.test(section)) return true
  const marks = section
    .split(BETWEEN_PARAGRAPHS)
    .map((paragraph) => paragraph.match(/[*_[\]~]/g)?.length ?? 0)
  return marks.reduce((cost, count) => cost + count ** 2, 0) > MOST_MARKS ** 2
}

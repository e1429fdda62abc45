const LONGEST_SECTION = 30_000
/** The cost of one paragraph with this many marks is the most that a section may have. */
const MOST_MARKS = 400
const BETWEEN_PARAGRAPHS = /\n(?=\n|[ \t]*(?:[-*+] |\d+\. |\|))/
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){24}/m

/** The Markdown parser takes quadratic time on some text, and recurses on nesting. Such text shows as it is. */
export function isTooHardToParse(section: string): boolean {
  if (section.length > LONGEST_SECTION || DEEP_NESTING.test(section)) return true
  const marks = section
    .split(BETWEEN_PARAGRAPHS)
    .map((paragraph) => paragraph.match(/[*_[\]~]/g)?.length ?? 0)
  return marks.reduce((cost, count) => cost + count ** 2, 0) > MOST_MARKS ** 2
}

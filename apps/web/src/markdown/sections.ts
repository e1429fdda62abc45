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

import type { Language } from './rules.ts'

const UNDERLINES = '=-~^'

/** The grammar starts a section only at a `#`, so an underlined heading is given to it as that kind. */
const withHashes = (heading: RegExp) => (text: string) =>
  text.replace(heading, (whole, ...rest) => {
    const { title, mark } = rest.at(-1)
    return `${'#'.repeat(UNDERLINES.indexOf(mark) + 1)} ${title}`.padEnd(whole.length)
  })

export const markdown: Language = {
  grammar: 'markdown',
  files: /\.(md|markdown)$/,
  bare: 'list',
  respell: withHashes(
    /(?<=^\uFEFF?|\n\r?\n)(?![-*+>#] |```|~~~)(?<title>\S.*)\r?\n(?<mark>[=-])\k<mark>+(?= *\r?(\n|$))/g,
  ),
  title: /^\W*?# (.*\S)/,
  rules: [
    // What follows a heading belongs to it, unless it is a heading as high or higher.
    {
      in: 'document section',
      of: 'section',
      kind: 'group',
      // A release goes by its number, whatever date follows.
      name: /^\s*#+ (?:(?:[Vv]ersion |\[)?v?\d+\.\d[\w.+-]*|.*)/,
      rank: (node) => 7 - node.text.trimStart().indexOf(' '),
    },
    // Numbered lists are in an order that matters.
    { in: 'section list_item', of: 'list', kind: 'group', name: /^\s*([-*+])\s/ },
    {
      in: 'list',
      of: 'list_item',
      kind: 'group',
      name: (node) =>
        /^\s*[-*+]\s/.test(node.text)
          ? node.children.find(({ type }) => type === 'paragraph')?.text
          : undefined,
    },
    { in: 'section', of: 'link_reference_definition', kind: 'member', name: /^\s*\[[^\]]*\]/ },
  ],
}

/** Its headings, bullets and paragraphs are Markdown's. So are those of a changelog with no extension. */
export const restructuredText: Language = {
  ...markdown,
  files: /\.rst$|(^|\/)(CHANGES|CHANGELOG|ChangeLog|HISTORY|NEWS)(\.txt)?$/,
  respell: withHashes(
    /(?<=^\uFEFF?|\n\r?\n)([=~^-]{4,}\r?\n *)?(?<title>\w.*)\r?\n(?<mark>[=~^-])\k<mark>{3,}(?= *\r?(\n|$))/g,
  ),
}

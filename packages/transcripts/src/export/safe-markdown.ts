// Viewers disagree on where code ends in odd Markdown, and what one takes for code another may run as HTML.
// So code is left unescaped only in forms that all of them read alike.
import { isTooHardToParse } from '@anabranch/core'
import type { MarkedToken, Token } from 'marked'
import { withoutControls } from './exported.ts'
import { parser } from './markup.ts'

export function fenced(text: string, language = 'text'): string {
  let longest = 2
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${withoutControls(text).replace(/\n$/, '')}\n${fence}`
}

export const quoted = (text: string) => `> ${text.replaceAll('\n', '\n> ')}`

const FENCE = /```|~~~/
const UNSAFE = /<|!\[|```|~~~/

/** Text to keep, or else one character to escape. */
const INLINE = new RegExp(
  [
    /\\./,
    // A code span on one line. An address or a footnote's name would take in its first backtick.
    /(?=`)(?<!(?:www\.|:\/\/|\[\^)\S*)(?<ticks>``?)(?!`)[^\n]*?[^`\n]\k<ticks>(?!`)/,
    // The end of a plain link. Any other kind of link could take in a backtick too.
    /\]\([^\s()`<\\!~]*\)/,
    /[<`]|!(?=\[)|~(?=~~)|\](?=[([:])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
)

/** An entity, since an address just before it would take in a backslash. */
const escaped = (text: string) => text.replace(/[\\`!~\]]/g, '\\$&').replaceAll('<', '&lt;')

function escapeInline(text: string): string {
  if (!UNSAFE.test(text)) return text
  const hasTable = /^[ \t>|:-]+$/m.test(text)
  return text.replace(INLINE, (found) => {
    if (found === '\\<') return '&lt;'
    // A table's cells are split before its code is read.
    const spansCells = hasTable && /(?<!\\)(\\\\)*\|/.test(found)
    return found.length === 1 || spansCells ? escaped(found) : found
  })
}

/** A block that holds a fence is written anew, so that each fence closes inside it. */
function blockText(token: MarkedToken): string {
  if (token.type === 'code') return fenced(token.text, /^[\w+#.-]*/.exec(token.lang ?? '')?.[0])
  if (token.type === 'blockquote' && FENCE.test(token.raw)) return quoted(blocksText(token.tokens))
  if (token.type !== 'list' || !FENCE.test(token.raw)) return escapeInline(token.raw.trim())
  const items = token.items.map(({ tokens }, index) => {
    const marker = token.ordered ? `${Number(token.start) + index}. ` : '- '
    return marker + blocksText(tokens).replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)
  })
  return items.join('\n\n')
}

const blocksText = (tokens: readonly Token[]) =>
  tokens
    .map((token) => blockText(token as MarkedToken))
    .filter(Boolean)
    .join('\n\n')

/** Keeps a message's own Markdown, but lets it hold no HTML, load no image and leave no code block open. */
export function contained(given: string): string {
  const text = withoutControls(given).replace(/^\ufeff/, '')
  if (!UNSAFE.test(text)) return text
  return isTooHardToParse(text) ? fenced(text) : blocksText(parser.lexer(text))
}

import { safeProse } from '../diff/safe-text.ts'

/** More than a tip card can show. */
const LONGEST = 500

/** The start of a Markdown answer as one paragraph, without its commonest marks. */
export function plainSummary(markdown: string): string {
  return safeProse(markdown.slice(0, LONGEST))
    .replace(/^(?:```.*|#{1,6} |> )/gm, '')
    .replace(/^ *[-*] /gm, '• ')
    .replace(/`([^`\n]+)`|\*\*([^*\n]+)\*\*|\[([^\]\n]+)\]\([^)\n]+\)/g, '$1$2$3')
    .replace(/\s+/g, ' ')
    .trim()
}

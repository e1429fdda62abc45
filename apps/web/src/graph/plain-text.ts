import { safeProse } from '../ui/safe-text.ts'

/** A piece of Markdown, which may be cut at either end, as one paragraph without its commonest marks. */
export function plainText(markdown: string): string {
  return safeProse(markdown)
    .replace(/^#{1,6} (.*?)[.:]?$/gm, '$1:')
    .replace(/^(?:```.*|> |[-|: ]{3,}$)/gm, '')
    .replace(/^ *[-*] /gm, '• ')
    .replace(/^\|(.*?)\|?$/gm, (_, cells: string) => `• ${cells.replaceAll(' |', ',')}`)
    .replace(/\[([^\]\n]+)\]\([^)\n]+\)/g, '$1')
    .replace(/`|(?<!\/)\*\*(?!\/)/g, '')
    .replace(/(?<=^|\s)\*(\w[\w ]*)(?<! )\*(?=[\s.,;:!?]|$)/g, '$1')
    .replace(/\s+/g, ' ')
    .trim()
}

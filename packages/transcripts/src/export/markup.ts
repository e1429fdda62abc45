import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { MAX_MARKDOWN_CHARACTERS, withoutControls } from './exported.ts'

/** HTML that is safe to put in a page. */
export class Markup {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

type Part = Markup | string | number | false | null | undefined | readonly Part[]

function textOfPart(part: Part): string {
  if (part instanceof Markup) return part.text
  if (typeof part === 'string')
    return withoutControls(part).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`)
  if (typeof part === 'number') return String(part)
  return part ? part.map(textOfPart).join('') : ''
}

/** A template in which every value is text, unless it is `Markup` already. */
export const html = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(strings.map((string, index) => string + textOfPart(parts[index])).join(''))

// An image becomes a link, so that the page loads nothing. Footnotes would repeat their ids.
const EXTENSIONS = [gfm(), { disable: { null: ['labelStartImage', 'gfmFootnoteDefinition'] } }]
const HTML_EXTENSIONS = [gfmHtml()]

/** Raw HTML comes out as text, and a link keeps its address only if that is of a harmless kind. */
export function fromMarkdown(text: string): Markup {
  if (text.length > MAX_MARKDOWN_CHARACTERS) return html`<p class="plain">${text}</p>`
  return new Markup(
    micromark(withoutControls(text), { extensions: EXTENSIONS, htmlExtensions: HTML_EXTENSIONS }),
  )
}

import { isTooHardToParse } from '@anabranch/core'
import { Marked } from 'marked'
import { withoutControls } from './exported.ts'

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

const link = (href: string, text: Part) =>
  html`<a href="${/^(https?:\/\/|mailto:)/i.test(href) && href.replaceAll('&amp;', '&')}">${text}</a>`.text

/** Reads HTML as text, and renders an image as a link, so that a page loads nothing. */
export const parser = new Marked({
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image: ({ href, text }) => `!${link(href, text)}`,
    // A footnote is read as a reference to a link, and shows as it was written.
    link({ raw, href, tokens }) {
      return raw.startsWith('[^')
        ? html`${raw}`.text
        : link(href, new Markup(this.parser.parseInline(tokens)))
    },
    def: ({ tag, raw }) => (tag.startsWith('^') ? html`<p>${raw}</p>`.text : ''),
  },
})

/** A link keeps its address only if that leads to the web or a mail address. */
export function fromMarkdown(text: string): Markup {
  if (isTooHardToParse(text)) return html`<p class="plain">${text}</p>`
  return new Markup(parser.parse(withoutControls(text), { async: false }))
}

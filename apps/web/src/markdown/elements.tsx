import { ImageOff } from 'lucide-react'
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { createElement, Fragment, type ReactNode } from 'react'
import { PlainText } from '../diff/PlainText.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { revealUnseen } from '../ui/safe-text.ts'

const decoder = document.createElement('textarea')

/** The lexer leaves named entities alone. Only the entity itself ever reaches the HTML parser. */
function decode(text: string): string {
  const decoded = text.replace(/&\w+;/g, (entity) => {
    decoder.innerHTML = entity
    return decoder.value
  })
  return revealUnseen(decoded)
}

function CodeBlock({ text, lang }: Tokens.Code) {
  return (
    <div className="group/code relative rounded-md border bg-canvas px-2.5 py-2">
      <PlainText text={text} language={/^[^\s,]+/.exec(lang ?? '')?.[0].toLowerCase()} />
      <CopyButton
        text={text}
        label="Copy code"
        className="absolute top-1 right-1 bg-canvas opacity-0 group-hover/code:opacity-100 focus-visible:opacity-100"
      />
    </div>
  )
}

/** A link that leads anywhere but the web or a mail address is only text. */
function Link({ href, tokens }: Tokens.Link) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return elementsOf(tokens)
  const address = href.replaceAll('&amp;', '&')
  return (
    <a href={address} title={address} target="_blank" rel="noreferrer noopener">
      {elementsOf(tokens)}
    </a>
  )
}

/** Loading an image would tell its host whatever a model put in the address. */
function UnloadedImage({ href, text }: Tokens.Image) {
  return (
    <span className="text-muted">
      <ImageOff className="mr-1 inline align-[-2px]" />
      {decode(text) || 'Image'} (not loaded{href && `: ${href}`})
    </span>
  )
}

/** Passed one by one, children need no keys. */
const tableRow = (cells: readonly Tokens.TableCell[]) =>
  createElement(
    'tr',
    null,
    ...cells.map(({ header, align, tokens }) =>
      createElement(header ? 'th' : 'td', { style: { textAlign: align ?? undefined } }, elementsOf(tokens)),
    ),
  )

function elementOf(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'text':
      return token.tokens ? elementsOf(token.tokens) : decode(token.text)
    case 'escape':
      return token.text
    case 'html':
      return token.block ? <p className="whitespace-pre-wrap">{token.raw.trimEnd()}</p> : token.raw
    case 'paragraph':
      return <p>{elementsOf(token.tokens)}</p>
    case 'heading':
      return createElement(`h${token.depth}`, null, elementsOf(token.tokens))
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(token.type, null, elementsOf(token.tokens))
    case 'br':
    case 'hr':
      return createElement(token.type)
    case 'codespan':
      return <code>{token.text}</code>
    case 'code':
      return <CodeBlock {...token} />
    case 'list':
      return createElement(
        token.ordered ? 'ol' : 'ul',
        { start: token.ordered ? token.start : undefined },
        elementsOf(token.items),
      )
    case 'list_item':
      return <li className={token.task ? 'task-list-item' : undefined}>{elementsOf(token.tokens)}</li>
    case 'checkbox':
      return <input type="checkbox" disabled checked={token.checked} aria-label="Done" />
    case 'table':
      return (
        <table>
          <thead>{tableRow(token.header)}</thead>
          {createElement('tbody', null, ...token.rows.map(tableRow))}
        </table>
      )
    // A footnote is read as a reference to a link, and shows as it was written.
    case 'link':
      return token.raw.startsWith('[^') ? token.raw : <Link {...token} />
    case 'def':
      return token.tag.startsWith('^') && <p>{token.raw}</p>
    case 'image':
      return <UnloadedImage {...token} />
    case 'space':
      return null
  }
}

const elementsOf = (tokens: readonly Token[]): ReactNode =>
  createElement(Fragment, null, ...tokens.map((token) => elementOf(token as MarkedToken)))

/** Markdown as React elements. No HTML is made on the way, so none can get through. */
export const markdownElements = (text: string) => elementsOf(Lexer.lex(text))

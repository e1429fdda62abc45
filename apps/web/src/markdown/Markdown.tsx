import { clsx } from 'clsx'
import { ImageOff } from 'lucide-react'
import { memo, type ReactNode, useMemo } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { PlainText } from '../diff/PlainText.tsx'
import { safeProse } from '../diff/safe-text.ts'
import { Windowed } from '../diff/Windowed.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { isTooHardToParse, splitSections } from './sections.ts'
import './markdown.css'

/** Text at rest is parsed whole up to here, so that references and footnotes find their targets. */
const SECTION_AT_REST = 12_000
const SECTION_WHILE_STREAMING = 400
/** Parsing a longer block at every word would delay typing, so it stays plain until it ends. */
const LONGEST_GROWING_SECTION = 3000
const PIXELS_PER_CHARACTER = 0.4

/** A link that leads anywhere but the web or a mail address is only text. */
function Link({ href = '', children }: { href?: string | undefined; children?: ReactNode }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  )
}

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would tell its host whatever a model put in the address.
  img: ({ src, alt }) => (
    <span className="text-muted">
      <ImageOff className="mr-1 inline align-[-2px]" />
      {alt || 'Image'} (not loaded{src ? `: ${src}` : ''})
    </span>
  ),
  input: ({ checked }) => <input type="checkbox" disabled checked={checked} aria-label="Done" />,
  pre({ node }) {
    const code = node?.children[0]
    if (code?.type !== 'element') return null
    const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('')
    const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1]?.toLowerCase()
    return (
      <div className="group/code relative rounded-md border bg-canvas px-2.5 py-2">
        <PlainText text={text} language={language} />
        <CopyButton
          text={text}
          label="Copy code"
          className="absolute top-1 right-1 bg-canvas opacity-0 group-hover/code:opacity-100 focus-visible:opacity-100"
        />
      </div>
    )
  },
}

const PLUGINS = [remarkGfm]

const Section = memo(function Section({ text, growing }: { text: string; growing: boolean }) {
  if ((growing && text.length > LONGEST_GROWING_SECTION) || isTooHardToParse(text))
    return <PlainText text={text} prose className="markdown-section" />
  return (
    <div dir="auto" className="markdown-section">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {safeProse(text)}
      </ReactMarkdown>
    </div>
  )
})

interface MarkdownProps {
  text: string
  /** The text is still growing: only its last blocks are parsed again, and a caret follows it. */
  streaming?: boolean
  className?: string
}

/** Untrusted Markdown. HTML in it stays text, and nothing in it makes a request. */
export const Markdown = memo(function Markdown({ text, streaming, className }: MarkdownProps) {
  const size = streaming ? SECTION_WHILE_STREAMING : SECTION_AT_REST
  const sections = useMemo(() => splitSections(text, size), [text, size])
  return (
    <div className={clsx('markdown', streaming && 'markdown-streaming', className)}>
      <Windowed
        count={sections.length}
        rowHeight={size * PIXELS_PER_CHARACTER}
        batch={streaming ? sections.length : 1}
        row={(index) => (
          <Section
            key={index}
            text={sections[index] ?? ''}
            growing={!!streaming && index === sections.length - 1}
          />
        )}
      />
    </div>
  )
})

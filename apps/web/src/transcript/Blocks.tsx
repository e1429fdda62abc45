import {
  type Block,
  counted,
  type Frozen,
  type ImageBlock,
  joinCited,
  type TranscriptEntry,
} from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { contentQuery } from '../data/step-content.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { IMAGE_FRAME, StoredImage } from '../diff/StoredImage.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { Button } from '../ui/Button.tsx'
import { Fold, useFold } from '../ui/Fold.tsx'
import { safeProse } from '../ui/safe-text.ts'
import { ErrorNote } from '../ui/states.tsx'
import { WebPages } from './WebPages.tsx'

/** A `note` is prose that the engine put in tags, which are for the model. */
type TextFormat = 'markdown' | 'prose' | 'note' | 'output'

const untagged = (text: string) => text.replace(/^<(merge|edit|update)\b[^>\n]*>\n(.*)\n<\/\1>\s*$/s, '$2')

const queryOf = (input: unknown) => String((input as { query?: unknown } | null)?.query ?? '')

function Image({ source }: ImageBlock) {
  if (source.type === 'stored')
    return <StoredImage hash={source.hash} type={source.media_type} alt="Attachment" />
  return (
    <img src={`data:${source.media_type};base64,${source.data}`} alt="Attachment" className={IMAGE_FRAME} />
  )
}

function BlockView({ block, id, format }: { block: Frozen<Block>; id: string; format: TextFormat }) {
  switch (block.type) {
    case 'text':
      if (format === 'note') return <PlainText text={untagged(block.text)} prose />
      return format === 'markdown' ? (
        <>
          <Markdown text={block.text} />
          {block.citations?.length ? <WebPages label="Sources" pages={block.citations} /> : null}
        </>
      ) : (
        <PlainText text={block.text} prose={format === 'prose'} />
      )
    case 'image':
      return <Image {...block} />
    case 'thinking':
      return (
        <Fold id={id} label="Thinking">
          <Markdown text={block.thinking || 'The provider did not show this thinking.'} />
        </Fold>
      )
    case 'redacted_thinking':
      return <p className="text-sm text-muted">Thinking that the provider withheld</p>
    case 'tool_result':
      return <BlockList blocks={block.content} id={id} format="output" />
    case 'server_tool_use':
      return <p className="text-sm text-muted wrap-anywhere">Web search: {safeProse(queryOf(block.input))}</p>
    case 'web_search_tool_result':
      if ('error_code' in block.content)
        return <p className="text-sm text-failed">The search failed: {block.content.error_code}</p>
      return (
        <Fold id={id} label={counted(block.content.length, 'result')}>
          <WebPages label="Results" pages={block.content} />
        </Fold>
      )
    // A call shows with its result.
    case 'tool_use':
      return null
  }
}

function BlockList({ blocks, id, format }: { blocks: Frozen<Block[]>; id: string; format: TextFormat }) {
  return joinCited(blocks).map((block, index) => {
    const key = `${id}.${index}`
    return <BlockView key={key} block={block} id={key} format={format} />
  })
}

/** What a step said, with a way to see the rest where it was cut short. */
export function Blocks({ entry, format }: { entry: TranscriptEntry; format: TextFormat }) {
  const [wanted, toggle] = useFold(`${entry.step}.whole`)
  const whole = useQuery(contentQuery(wanted ? entry.step : null))
  return (
    <>
      <BlockList blocks={whole.data?.blocks ?? entry.blocks} id={entry.step} format={format} />
      {entry.clipped && (
        <Button variant="link" className="self-start text-sm" busy={whole.isLoading} onClick={toggle}>
          {wanted ? 'Show less' : 'Show all of it'}
        </Button>
      )}
      <ErrorNote error={whole.error} onRetry={whole.refetch} />
    </>
  )
}

import type { FileContent, StepId } from '@anabranch/core'
import { useApi } from '../data/queries.ts'
import { imageTypeOf, StoredImage } from '../diff/StoredImage.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { Pending } from '../ui/states.tsx'
import { SandboxedFrame } from './SandboxedFrame.tsx'

const PAGE = /\.(html?|svg)$/i
const MARKDOWN = /\.(md|mdx|markdown)$/i

export const rendersByName = (path: string) =>
  PAGE.test(path) || MARKDOWN.test(path) || imageTypeOf(path) !== undefined

export function canRender({ path, type, text, binary }: FileContent): boolean {
  if (type === 'symlink' || text === '') return false
  if (imageTypeOf(path)) return binary || text === null
  return PAGE.test(path) || (MARKDOWN.test(path) && text !== null)
}

function Page({ step, path, label }: { step: StepId; path: string; label: string }) {
  const { data, error, refetch } = useApi('fresh', 'POST /steps/:step/site', { params: { step } })
  if (!data) return <Pending error={error} onRetry={refetch} className="m-4" />
  return <SandboxedFrame url={data.url + path.split('/').map(encodeURIComponent).join('/')} title={label} />
}

/** A file for which `canRender` holds, as its reader would see it. It fills a flex column. */
export function RenderedFile({ step, file, label }: { step: StepId; file: FileContent; label: string }) {
  if (PAGE.test(file.path)) return <Page step={step} path={file.path} label={label} />
  const image = imageTypeOf(file.path)
  return (
    <Scroller label={label} className="flex-1 px-6 py-5">
      {image ? (
        <StoredImage className="mx-auto max-w-full border" hash={file.hash} type={image} alt={file.path} />
      ) : (
        <div className="mx-auto max-w-168 text-lg/relaxed">
          <Markdown text={file.text ?? ''} />
        </div>
      )}
    </Scroller>
  )
}

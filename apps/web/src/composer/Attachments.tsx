import { AnabranchError, type ImageType, type PastedImage } from '@anabranch/core'
import { X } from 'lucide-react'
import type { ClipboardEvent, DragEvent } from 'react'
import { base64Of } from '../data/base64.ts'
import { useDraft } from '../data/drafts.ts'
import { attempt } from '../ui/action.ts'
import { IconButton } from '../ui/Button.tsx'

const TYPES: readonly string[] = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'] satisfies ImageType[]
const NONE: PastedImage[] = []

async function readImage(file: File): Promise<PastedImage> {
  if (TYPES.includes(file.type)) return { mediaType: file.type as ImageType, base64: await base64Of(file) }
  throw new AnabranchError('invalid-image', `${file.name} is not an image that a model can read.`, {
    hint: 'Attach a PNG, JPEG, GIF or WebP file.',
  })
}

/** The images pasted or dropped into a form. They have a draft of their own, so typing does not save them again. */
export function useAttachments(key: string) {
  const [images, setImages, clear] = useDraft(`${key}.images`, NONE)
  function take(event: ClipboardEvent | DragEvent, { files }: DataTransfer) {
    if (files.length === 0) return
    event.preventDefault()
    event.stopPropagation()
    const reading = Array.from(files, readImage)
    attempt(async () => setImages([...images, ...(await Promise.all(reading))]))
  }
  const handlers = {
    // Word processors put a picture of the copied text beside the text.
    onPaste: (event: ClipboardEvent) =>
      !event.clipboardData.types.includes('text/rtf') && take(event, event.clipboardData),
    onDrop: (event: DragEvent) => take(event, event.dataTransfer),
  }
  return { images, setImages, clear, handlers }
}

export function Attachments({ images, setImages }: ReturnType<typeof useAttachments>) {
  if (images.length === 0) return null
  return (
    <ul aria-label="Attached images" className="flex flex-wrap gap-2">
      {images.map(({ mediaType, base64 }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the same image may be attached twice
        <li key={index} className="flex items-start rounded-md border p-0.5">
          <img
            src={`data:${mediaType};base64,${base64}`}
            alt={`Attachment ${index + 1}`}
            className="size-10 rounded object-cover"
          />
          <IconButton
            icon={X}
            label={`Remove image ${index + 1}`}
            onClick={() => setImages(images.toSpliced(index, 1))}
          />
        </li>
      ))}
    </ul>
  )
}

import type { Hash, ImageType } from '@anabranch/core'
import { useObjectUrl } from '../data/downloads.ts'
import { ErrorNote } from '../ui/states.tsx'
import { languageOf } from './colours.ts'

// No SVG: it can hold scripts, and it shows as text anyway.
const TYPES = new Map<string | undefined, ImageType>([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
])

export const imageTypeOf = (path: string) => TYPES.get(languageOf(path))

export const IMAGE_FRAME = 'max-h-64 max-w-full min-w-0 self-start rounded-md border object-contain'

export function StoredImage(props: { hash: Hash; type: ImageType; alt: string; className?: string }) {
  const { hash, type, alt, className = IMAGE_FRAME } = props
  const { url, error } = useObjectUrl(hash, type)
  return url ? <img src={url} alt={alt} className={className} /> : <ErrorNote error={error} />
}

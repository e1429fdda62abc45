import {
  AnabranchError,
  type Block,
  type Frozen,
  formatBytes,
  type Hash,
  type ImageBlock,
  type ImageType,
  type ObjectStore,
  type PastedImage,
} from '@anabranch/core'
import { imageMeta } from 'image-meta'

interface ImageLimits {
  readonly side: number
  readonly bytes: number
}

/** The strictest of any request, since an agent may go on to read many images. */
const FOR_TOOLS: ImageLimits = { side: 2000, bytes: 3_750_000 }

const MEDIA_TYPES: Record<string, ImageType> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
}

function readHeader(bytes: Uint8Array) {
  try {
    const { type: format = '', width, height } = imageMeta(bytes)
    const type = MEDIA_TYPES[format]
    return type && height > 0 ? { type, width, height } : null
  } catch {
    return null
  }
}

/** Null for bytes that are no image, or a damaged one. Throws for one that a model would refuse: once recorded, it would fail every later request. */
export function inspectImage(
  bytes: Buffer,
  name: string,
  limits = FOR_TOOLS,
): { type: ImageType; width: number; height: number } | null {
  const image = readHeader(bytes)
  if (!image) return null
  const { width, height } = image
  if (Math.max(width, height) > limits.side || bytes.length > limits.bytes) {
    throw new AnabranchError(
      'image-too-large',
      `${name} is ${width}×${height} and ${formatBytes(bytes.length)}, too large to show.`,
      {
        hint: `Use a copy of at most ${limits.side} pixels a side and ${formatBytes(limits.bytes)}.`,
        kind: 'too-large',
      },
    )
  }
  return image
}

export const storedImage = (objects: ObjectStore, bytes: Buffer, type: ImageType): ImageBlock => ({
  type: 'image',
  source: { type: 'stored', media_type: type, hash: objects.write(bytes) },
})

export const imageBlocksIn = (blocks: Frozen<Block[]>): Frozen<ImageBlock>[] =>
  blocks.flatMap((block) => {
    if (block.type === 'tool_result') return imageBlocksIn(block.content)
    return block.type === 'image' ? [block] : []
  })

/** The objects that some blocks refer to. */
export const imagesIn = (blocks: Frozen<Block[]>): Hash[] =>
  imageBlocksIn(blocks).flatMap(({ source }) => (source.type === 'stored' ? source.hash : []))

/** The block with the bytes of its stored images in it. One that has no image stays the same object. */
export function inlineImages<B extends Frozen<Block>>(objects: ObjectStore, block: B): B {
  if (block.type === 'tool_result' && imageBlocksIn([block]).length > 0)
    return { ...block, content: block.content.map((inner) => inlineImages(objects, inner)) }
  if (block.type !== 'image' || block.source.type !== 'stored') return block
  const data = Buffer.from(objects.read(block.source.hash)).toString('base64')
  return { type: 'image', source: { type: 'base64', media_type: block.source.media_type, data } } as B
}

/** A screenshot is often larger than a tool may show, and a request with few images takes this much. */
const PASTED = { side: 8000, bytes: 5_000_000 }

/** A browser tells the type by the file's name, so it is read from the bytes instead. */
export function pastedImage(objects: ObjectStore, { base64 }: PastedImage): ImageBlock {
  const bytes = Buffer.from(base64, 'base64')
  const image = inspectImage(bytes, 'An image', PASTED)
  if (image) return storedImage(objects, bytes, image.type)
  throw new AnabranchError('invalid-image', 'An image is not PNG, JPEG, GIF or WebP.', {
    hint: 'Save it again as one of those.',
  })
}

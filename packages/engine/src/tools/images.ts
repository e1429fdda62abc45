import {
  AnabranchError,
  formatBytes,
  type ImageBlock,
  type ImageType,
  type ObjectStore,
} from '@anabranch/core'

interface ImageLimits {
  readonly side: number
  readonly bytes: number
}

/** The strictest of any request, since an agent may go on to read many images. */
const FOR_TOOLS: ImageLimits = { side: 2000, bytes: 3_750_000 }

type Size = readonly [width: number, height: number]

function jpegSize(bytes: Buffer): Size {
  let at = 2
  const isFrameHeader = (marker: number) =>
    marker >> 4 === 0xffc && ![0xffc4, 0xffc8, 0xffcc].includes(marker)
  while (!isFrameHeader(bytes.readUInt16BE(at))) at += 2 + bytes.readUInt16BE(at + 2)
  return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)]
}

function webpSize(bytes: Buffer): Size {
  const variant = bytes.toString('latin1', 15, 16)
  if (variant === 'X') return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1]
  if (variant === ' ') return [bytes.readUInt16LE(26) % 2 ** 14, bytes.readUInt16LE(28) % 2 ** 14]
  const bits = bytes.readUInt32LE(21)
  return [(bits % 2 ** 14) + 1, ((bits >>> 14) % 2 ** 14) + 1]
}

const FORMATS: { type: ImageType; signature: RegExp; size(bytes: Buffer): Size }[] = [
  {
    type: 'image/png',
    signature: /^\x89PNG/,
    size: (bytes) => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
  },
  {
    type: 'image/gif',
    signature: /^GIF8[79]a/,
    size: (bytes) => [bytes.readUInt16LE(6), bytes.readUInt16LE(8)],
  },
  { type: 'image/jpeg', signature: /^\xff\xd8\xff/, size: jpegSize },
  { type: 'image/webp', signature: /^RIFF.{4}WEBP/s, size: webpSize },
]

function sizeOrNothing(read: () => Size): Size {
  try {
    return read()
  } catch (error) {
    if (error instanceof RangeError) return [0, 0]
    throw error
  }
}

/** Null for bytes that are no image. Throws for one that a model would refuse: once recorded, it would fail every later request. */
export function inspectImage(
  bytes: Buffer,
  name: string,
  limits = FOR_TOOLS,
): { type: ImageType; width: number; height: number } | null {
  const format = FORMATS.find(({ signature }) => signature.test(bytes.toString('latin1', 0, 12)))
  if (!format) return null
  const [width, height] = sizeOrNothing(() => format.size(bytes))
  if (width === 0 || height === 0) {
    throw new AnabranchError('invalid-image', `${name} starts as ${format.type}, but is damaged.`, {
      hint: 'Save it again as PNG, JPEG, GIF or WebP.',
    })
  }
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
  return { type: format.type, width, height }
}

export const storedImage = (objects: ObjectStore, bytes: Buffer, type: ImageType): ImageBlock => ({
  type: 'image',
  source: { type: 'stored', media_type: type, hash: objects.write(bytes) },
})

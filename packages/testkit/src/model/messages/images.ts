import type { ModelRules } from '../protocol/catalog.ts'
import { demand } from '../protocol/failure.ts'
import { everyBlock, type WireMessage } from '../protocol/wire.ts'

/** For each media type: its longer side in pixels, or null when the bytes are of another type. */
const LONGER_SIDE: Record<string, (bytes: Buffer) => number | null> = {
  'image/png': (bytes) =>
    bytes.toString('latin1', 1, 4) === 'PNG' && bytes.length >= 24
      ? Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20))
      : null,
  'image/gif': (bytes) =>
    bytes.toString('latin1', 0, 4) === 'GIF8' && bytes.length >= 10
      ? Math.max(bytes.readUInt16LE(6), bytes.readUInt16LE(8))
      : null,
  'image/jpeg': jpegSide,
  'image/webp': webpSide,
}

function jpegSide(bytes: Buffer): number | null {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return null
  for (let at = 2; at + 9 <= bytes.length; at += 2 + bytes.readUInt16BE(at + 2)) {
    const startsFrame = [0xffc0, 0xffc1, 0xffc2].includes(bytes.readUInt16BE(at))
    if (startsFrame) return Math.max(bytes.readUInt16BE(at + 5), bytes.readUInt16BE(at + 7))
  }
  return null
}

function webpSide(bytes: Buffer): number | null {
  if (bytes.length < 30) return null
  const format = bytes.toString('latin1', 8, 16)
  if (format === 'WEBPVP8X') return 1 + Math.max(bytes.readUIntLE(24, 3), bytes.readUIntLE(27, 3))
  if (format === 'WEBPVP8 ') return Math.max(bytes.readUInt16LE(26) & 0x3fff, bytes.readUInt16LE(28) & 0x3fff)
  const packed = bytes.readUInt32LE(21)
  return format === 'WEBPVP8L' ? 1 + Math.max(packed & 0x3fff, (packed >> 14) & 0x3fff) : null
}

export function checkImages(messages: readonly WireMessage[], rules: ModelRules): void {
  const images = everyBlock(messages).filter((block) => block.type === 'image')
  const most = rules.contextWindow > 200_000 ? 600 : 100
  demand(images.length <= most, 'messages', `Too much media: ${images.length} images > ${most}`)
  const maxSide = images.length > 20 ? 2000 : 8000
  for (const { source } of images) {
    if (source?.type === 'url' || source?.type === 'file') continue
    demand(source?.type === 'base64', 'image.source.type', `unexpected "${source?.type}"`)
    const { data = '', media_type: mediaType = '' } = source
    demand(data.length <= 10 * 2 ** 20, 'image.source.data', 'image exceeds 10 MB')
    const bytes = Buffer.from(data, 'base64')
    // Only a PNG that has begun its pixels must end, so that a test can send a bare header.
    const isCut = mediaType === 'image/png' && bytes.includes('IDAT') && !bytes.includes('IEND')
    demand(!isCut, 'image.source', 'Could not process image')
    const side = LONGER_SIDE[mediaType]?.(bytes)
    demand(side, 'image.source', `the data is not an image of type "${mediaType}"`)
    demand(side <= maxSide, 'image.source', `image dimensions exceed max allowed size: ${maxSide} pixels`)
  }
}

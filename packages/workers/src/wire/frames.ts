// A frame is two lengths, JSON, and the bytes that the JSON refers to. Both ends may run any version of Node.

const HEADER_BYTES = 8
/** Enough for the largest file that a tool reads, and for the most output that a command keeps. */
const MAX_BYTES = 200_000_000

export function encodeFrame(message: unknown): Buffer {
  const blobs: Uint8Array[] = []
  let size = 0
  const json = Buffer.from(
    JSON.stringify(message, (_, value) => {
      if (!(value instanceof Bytes)) return value
      blobs.push(value.data)
      size += value.data.length
      return { $bytes: [size - value.data.length, size] }
    }),
  )
  const header = Buffer.alloc(HEADER_BYTES)
  header.writeUInt32BE(json.length, 0)
  header.writeUInt32BE(size, 4)
  return Buffer.concat([header, json, ...blobs])
}

/** Binary data in a message. A bare Buffer would turn itself into a list of numbers. */
export class Bytes {
  readonly data: Uint8Array
  constructor(data: Uint8Array) {
    this.data = data
  }
}

/** Returns a function that takes a stream's chunks, and throws on one that is no frame. */
export function frameDecoder(onMessage: (message: unknown) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = []
  let length = 0
  let needed = HEADER_BYTES
  return (chunk) => {
    chunks.push(chunk)
    length += chunk.length
    while (length >= needed) {
      const bytes = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)
      const middle = HEADER_BYTES + bytes.readUInt32BE(0)
      needed = middle + bytes.readUInt32BE(4)
      chunks = [bytes]
      if (needed > MAX_BYTES) throw new Error('a message is too large')
      if (length < needed) return
      const [json, blobs] = [bytes.toString('utf8', HEADER_BYTES, middle), bytes.subarray(middle, needed)]
      chunks = length > needed ? [bytes.subarray(needed)] : []
      length -= needed
      needed = HEADER_BYTES
      const revive = (_: string, value: { $bytes?: [number, number] } | null) =>
        value?.$bytes ? new Bytes(blobs.subarray(...value.$bytes)) : value
      onMessage(json.includes('{"$bytes":') ? JSON.parse(json, revive) : JSON.parse(json))
    }
  }
}

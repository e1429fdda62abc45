import type { Readable } from 'node:stream'
import { formatBytes } from '@anabranch/core'
import { type PathSwap, swapInText, unfinishedLength } from '../disk/path-swap.ts'

interface Reader {
  readonly swap?: PathSwap
  /** The output goes to `onOutput` alone, and the command waits if it prints faster than anyone could read. */
  readonly streamed?: boolean
  onOutput?(text: string): void
}

const HALF = 8_000_000
const STATUS_DIGITS = 3
const DRAIN_MS = 200
const STREAMED_PER_MS = 2000

/** Keeps a command's output. Of one that never stops printing, it keeps the start and the end. */
function outputKeeper() {
  let head = ''
  const tail: string[] = []
  let tailLength = 0
  let dropped = 0
  return {
    add(text: string) {
      if (head.length < HALF) {
        head += text
        return
      }
      tail.push(text)
      tailLength += text.length
      while (tailLength > HALF) {
        const length = tail.shift()?.length ?? 0
        tailLength -= length
        dropped += length
      }
    },
    text: () =>
      head + (dropped > 0 ? `\n[${formatBytes(dropped)} of output was not kept]\n` : '') + tail.join(''),
  }
}

/** Reads a command's output up to `mark`, which its exit status follows. */
export function readOutput(stream: Readable, mark: string, { swap, streamed, onOutput }: Reader) {
  const kept = outputKeeper()
  let pending = ''
  let status: number | null = null
  const emit = (length: number) => {
    const text = swap ? swapInText(pending.slice(0, length), swap) : pending.slice(0, length)
    pending = pending.slice(length)
    if (text === '') return
    if (!streamed) kept.add(text)
    onOutput?.(text)
  }
  const marked = new Promise<void>((resolve) => {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      if (status !== null) return
      pending += chunk
      if (streamed && chunk.length > STREAMED_PER_MS) {
        stream.pause()
        setTimeout(() => stream.resume(), chunk.length / STREAMED_PER_MS)
      }
      const at = pending.indexOf(mark)
      emit(at >= 0 ? at : pending.length - unfinishedLength(pending, [mark, ...(swap?.from ?? [])]))
      if (at < 0 || pending.length < mark.length + STATUS_DIGITS) return
      status = Number(pending.slice(mark.length, mark.length + STATUS_DIGITS))
      pending = ''
      resolve()
    })
  })
  const closed = new Promise<void>((resolve) => stream.on('close', resolve))
  return {
    marked,
    status: () => status,
    text: kept.text,
    /** Takes what an interrupted command had printed and this process had not yet read. */
    async drain() {
      if (status !== null) return
      await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, DRAIN_MS).unref())])
      emit(pending.length)
    },
  }
}

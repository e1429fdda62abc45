import { formatBytes } from '@anabranch/core'

const HALF = 8_000_000

/** Keeps a command's output. Of one that never stops printing, it keeps the start and the end. */
export function outputKeeper() {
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

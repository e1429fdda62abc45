/** A value that must not be shown, and the name of the variable or file that it comes from. */
export interface Secret {
  readonly value: string
  readonly source: string
}

export interface Mask {
  text(text: string): string
  /** Holds back only what may be the start of a secret, so `end` must be called. */
  stream(emit: (text: string) => void): { write(text: string): void; end(): void }
}

interface Span {
  start: number
  end: number
  source: string
}

export const markerOf = (source: string) => `[hidden: ${source}]`

/** Programs often print a value inside JSON or a URL. */
const formsOf = (value: string) => [
  value,
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(Buffer.from(value).toString()),
]

export function createMask(secrets: readonly Secret[]): Mask {
  const sources = new Map(
    secrets.flatMap(({ value, source }) => formsOf(value).map((form) => [form, source])),
  )
  const values = [...sources.keys()]

  /** Secrets that overlap make one span, so that no part of either is left. */
  function spansIn(text: string): Span[] {
    const found: Span[] = []
    for (const [value, source] of sources) {
      for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1))
        found.push({ start, end: start + value.length, source })
    }
    const spans: Span[] = []
    for (const span of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const last = spans.at(-1)
      if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
      else spans.push(span)
    }
    return spans
  }

  function maskText(text: string): string {
    let [masked, at] = ['', 0]
    for (const { start, end, source } of spansIn(text)) {
      masked += text.slice(at, start) + markerOf(source)
      at = end
    }
    return masked + text.slice(at)
  }

  /** How much of a stream's text no later text can turn into part of a secret. */
  function settledLength(text: string): number {
    let length = text.length
    for (const value of values) {
      const next = (from: number) => text.indexOf(value.charAt(0), from)
      let start = next(text.length - value.length + 1)
      while (start >= 0 && !value.startsWith(text.slice(start))) start = next(start + 1)
      if (start >= 0) length = Math.min(length, start)
    }
    return spansIn(text).find(({ start, end }) => start < length && length < end)?.start ?? length
  }

  return {
    text: maskText,
    stream(emit) {
      let held = ''
      function release(length: number) {
        const text = held.slice(0, length)
        held = held.slice(length)
        if (text !== '') emit(maskText(text))
      }
      return {
        write(text) {
          held += text
          release(settledLength(held))
        },
        end: () => release(held.length),
      }
    },
  }
}

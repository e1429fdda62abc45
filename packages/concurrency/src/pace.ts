const SLICE_MS = 6

const waiting: (() => void)[] = []
let sliceEnds: number | null = null

function beginSlice() {
  sliceEnds = performance.now() + SLICE_MS
  setImmediate(() => {
    sliceEnds = null
    const next = waiting.shift()
    if (!next) return
    beginSlice()
    next()
  })
}

/**
 * Await this in a long loop of blocking calls, such as file calls, which are several times faster
 * than their promises. All such work shares one short slice of each turn of the event loop.
 */
export function pace(): Promise<void> | undefined {
  if (sliceEnds === null) beginSlice()
  else if (performance.now() > sliceEnds) return new Promise((resolve) => waiting.push(resolve))
  return undefined
}

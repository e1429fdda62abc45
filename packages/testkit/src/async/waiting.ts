import { setTimeout as sleep } from 'node:timers/promises'

/** Holds whatever waits at it until the test opens it. In a model's turn, it holds the stream at that point. */
export interface Gate {
  readonly kind: 'gate'
  /** Resolves once something has come to the gate. */
  readonly reached: Promise<void>
  /** How many have come to the gate so far. */
  readonly arrivals: number
  wait(): Promise<void>
  open(): void
}

function latch() {
  let release = () => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  return { release, released }
}

export function gate(): Gate {
  const arrival = latch()
  const opening = latch()
  let arrivals = 0
  return {
    kind: 'gate',
    reached: arrival.released,
    get arrivals() {
      return arrivals
    },
    wait() {
      arrivals += 1
      arrival.release()
      return opening.released
    },
    open: opening.release,
  }
}

type Falsy = false | 0 | '' | null | undefined

/** Polls until `condition` gives a truthy value, and returns it. The timeout only catches a hang. */
export async function until<T>(
  condition: () => T | Falsy | Promise<T | Falsy>,
  { timeoutMs = 120_000 } = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs
  for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, 50)) {
    const value = await condition()
    if (value) return value
    if (performance.now() > deadline) throw new Error(`Gave up waiting for: ${condition}`)
    await sleep(pauseMs)
  }
}

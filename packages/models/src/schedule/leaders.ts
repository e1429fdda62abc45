import { findBack, type Point } from '../cache/outline.ts'
import { WaitQueue } from './wait-queue.ts'

/** Waiting for less than this saves less than the delay is worth. */
const MIN_GAIN_TOKENS = 256
/** After this many stalled leaders the server is just slow, and waiting for a third would only add to that. */
const MAX_STALLS = 2

/** A request on its way, which will write cache entries that others could read. */
export interface Flight {
  state: 'opening' | 'begun' | 'stalled' | 'failed'
  readonly keys: readonly string[]
  readonly followers: WaitQueue
}

/** Knows which requests are writing which prefixes, so that one goes first and the rest read its entry. */
export class Leaders {
  readonly #flights = new Map<string, Set<Flight>>()

  /**
   * The request to wait for, if one is about to write a longer prefix of `end` than is readable already.
   * A prefix is readable if the caller knows so, or if a reply that marked it is streaming.
   */
  leaderOf(end: Point, readable: (point: Point) => boolean): Flight | null {
    const ready = findBack(end, (point) => readable(point) || this.#at(point, 'begun').length > 0)
    const worthwhile = (ready?.tokens ?? 0) + MIN_GAIN_TOKENS
    for (let point: Point | null = end; point && point.tokens >= worthwhile; point = point.previous) {
      if (this.#at(point, 'stalled').length >= MAX_STALLS) break
      const [leader] = this.#at(point, 'opening')
      if (leader) return leader
    }
    return null
  }

  add(points: readonly Point[]): Flight {
    const keys = points.map(({ key }) => key)
    const flight: Flight = { state: 'opening', keys, followers: new WaitQueue() }
    for (const key of keys) this.#flights.set(key, (this.#flights.get(key) ?? new Set()).add(flight))
    return flight
  }

  remove(flight: Flight): void {
    for (const key of flight.keys) {
      const flights = this.#flights.get(key)
      flights?.delete(flight)
      if (flights?.size === 0) this.#flights.delete(key)
    }
  }

  #at(point: Point, state: Flight['state']): Flight[] {
    return [...(this.#flights.get(point.key) ?? [])].filter((flight) => flight.state === state)
  }
}

import { WaitQueue } from './wait-queue.ts'

/** Caps the requests to one server, and holds all of them back while it is throttling. */
export class Slots {
  readonly #limit: () => number
  readonly #queue = new WaitQueue()
  #taken = 0
  #unanswered = 0
  /** How many requests may be unanswered at once. It restarts from one after a back-off, to avoid a stampede. */
  #window = Number.POSITIVE_INFINITY
  #pausedUntil = 0
  #timer: NodeJS.Timeout | undefined
  #scheduled = false

  constructor(limit: () => number) {
    this.#limit = limit
  }

  get paused(): boolean {
    return Date.now() < this.#pausedUntil
  }

  get full(): boolean {
    return this.#taken >= this.#limit() || this.#unanswered >= this.#window
  }

  /** Resolves when a slot is free, for one caller per event-loop turn, who may `take` it before it next awaits. */
  turn(signal: AbortSignal): Promise<void> {
    const waiting = this.#queue.wait(signal)
    this.wakeNext()
    return waiting
  }

  take(): void {
    this.#taken++
    this.#unanswered++
  }

  answered(well: boolean): void {
    this.#unanswered--
    if (well) this.#window++
    this.wakeNext()
  }

  release(): void {
    this.#taken--
    this.wakeNext()
  }

  pause(milliseconds: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + milliseconds)
    this.#window = 1
  }

  /** Wakes the next waiter if a slot is free. Call it whenever that may have changed. */
  wakeNext(): void {
    if (this.#scheduled || this.#queue.length === 0) return
    this.#scheduled = true
    // Building a large request takes milliseconds, so 200 in one turn would stall every other stream.
    setImmediate(() => {
      this.#scheduled = false
      if (this.paused) {
        clearTimeout(this.#timer)
        this.#timer = setTimeout(() => this.wakeNext(), this.#pausedUntil - Date.now())
      } else if (!this.full) {
        this.#queue.wakeFirst()
        this.wakeNext()
      }
    })
  }
}

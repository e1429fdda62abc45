/** A first-in, first-out queue of waiters, which its owner wakes. An aborted waiter is removed. */
export class WaitQueue {
  readonly #waiters = new Set<() => void>()

  get length(): number {
    return this.#waiters.size
  }

  wait(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted()
      const leave = () => {
        this.#waiters.delete(wake)
        reject(signal.reason)
      }
      const wake = () => {
        this.#waiters.delete(wake)
        signal.removeEventListener('abort', leave)
        resolve()
      }
      this.#waiters.add(wake)
      signal.addEventListener('abort', leave, { once: true })
    })
  }

  wakeFirst(): void {
    const [first] = this.#waiters
    first?.()
  }

  wakeAll(): void {
    for (const wake of [...this.#waiters]) wake()
  }
}

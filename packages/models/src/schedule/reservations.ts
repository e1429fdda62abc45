import { WaitQueue } from './wait-queue.ts'

/** With less room than this for its reply, a request is not worth sending. */
const MIN_OUTPUT_TOKENS = 256

export interface Budget {
  readonly id: string
  readonly budgetUsd: number | null
  readonly maxSteps: number | null
  readonly spentUsd: number
  readonly steps: number
}

/** What a request may cost. Both amounts are zero where the price is unknown. */
export interface Need {
  readonly inputUsd: number
  readonly usdPerOutputToken: number
  readonly maxTokens: number
}

export interface Reservation {
  /** Lower than was asked for where a budget has no room for more. */
  readonly maxTokens: number
  /** Call it once the request's spend is recorded. */
  release(): void
}

export interface Shortage<B extends Budget> {
  readonly budget: B
  readonly of: 'dollars' | 'steps'
}

/** Sets money aside for the requests in flight, so that together they cannot outspend a budget. */
export class Reservations {
  readonly #accounts = new Map<string, { usd: number; requests: number; queue: WaitQueue }>()

  /** A request that does not fit waits for those in flight, which mostly cost far less than they reserved. */
  reserve<B extends Budget>(
    budgets: readonly B[],
    need: Need,
    signal: AbortSignal,
  ): Reservation | { wait: Promise<void> } | Shortage<B> {
    const room = (budget: B, held: number) =>
      budget.budgetUsd === null ? Infinity : budget.budgetUsd - budget.spentUsd - held
    const affordable = (usd: number) =>
      usd < need.inputUsd
        ? 0
        : need.usdPerOutputToken
          ? (usd - need.inputUsd) / need.usdPerOutputToken
          : Infinity

    let maxTokens = need.maxTokens
    for (const budget of budgets) {
      if (budget.steps >= (budget.maxSteps ?? Infinity)) return { budget, of: 'steps' }
      maxTokens = Math.min(maxTokens, Math.floor(affordable(room(budget, 0))))
      if (maxTokens < Math.min(MIN_OUTPUT_TOKENS, need.maxTokens)) return { budget, of: 'dollars' }
    }
    for (const budget of budgets) {
      const account = this.#accounts.get(budget.id)
      if (!account?.requests) continue
      const fits =
        affordable(room(budget, account.usd)) >= maxTokens &&
        budget.steps + account.requests < (budget.maxSteps ?? Infinity)
      if (!fits) return { wait: account.queue.wait(signal) }
    }

    const usd = need.inputUsd + maxTokens * need.usdPerOutputToken
    const ids = budgets.map(({ id }) => id)
    this.#adjust(ids, usd, 1)
    return { maxTokens, release: () => this.#adjust(ids, -usd, -1) }
  }

  /** Waiters are woken one at a time, so one that gives up must pass its turn on. */
  pass(ids: readonly string[]): void {
    this.#adjust(ids, 0, 0)
  }

  #adjust(ids: readonly string[], usd: number, requests: number): void {
    for (const id of ids) {
      const account = this.#accounts.get(id) ?? { usd: 0, requests: 0, queue: new WaitQueue() }
      account.usd += usd
      account.requests += requests
      account.queue.wakeFirst()
      if (account.requests === 0 && account.queue.length === 0) this.#accounts.delete(id)
      else this.#accounts.set(id, account)
    }
  }
}

import type { ReceivedRequest } from './protocol/request.ts'
import type { Turn } from './protocol/turns.ts'

export type Respond = (request: ReceivedRequest) => Turn | Promise<Turn>

/**
 * A `respond` that depends on the request alone, so it works across forks and restarts. The script is the
 * one whose key is in the latest prompt that holds any key (the longest key wins, and '' is in every
 * prompt), and the turn is picked by the replies since. With no turn left and no `otherwise`, the request
 * is rejected.
 */
export function scripted(
  scripts: Readonly<Record<string, readonly (Turn | Respond)[]>>,
  otherwise?: Turn | Respond,
): Respond {
  const keys = Object.keys(scripts).sort((a, b) => b.length - a.length)
  function scriptedTurn(request: ReceivedRequest) {
    for (const { text, replies } of request.prompts.reverse()) {
      const key = keys.find((candidate) => text.includes(candidate))
      if (key !== undefined) return scripts[key]?.[replies]
    }
    return undefined
  }
  return (request) => {
    const turn = scriptedTurn(request) ?? otherwise
    if (turn === undefined) {
      throw new Error(`No script has reply ${request.replies + 1} to ${JSON.stringify(request.prompt)}.`)
    }
    return typeof turn === 'function' ? turn(request) : turn
  }
}

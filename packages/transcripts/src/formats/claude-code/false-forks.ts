import type { Turn } from '../../graph/turns.ts'

/**
 * Hooks, retries and parallel results give an entry several children without anyone having gone back.
 * Going back always abandons a typed prompt. So a second child is a fork only if the line beside it holds
 * one, and it has something to say itself. Any other joins the end of that line.
 */
export function straightenFalseForks(turns: readonly Turn[]) {
  const substantial = new Set<Turn>()
  for (const turn of turns.toReversed()) {
    if (turn.typed || turn.kind === 'reply') substantial.add(turn)
    if (turn.parent && substantial.has(turn)) substantial.add(turn.parent)
  }

  const latestChild = new Map<Turn, Turn>()
  // Each walk goes on from where the last one from that turn ended.
  const walked = new Map<Turn, { end: Turn; typed: boolean }>()
  for (const turn of turns) {
    const { parent } = turn
    if (!parent) continue
    const line = walked.get(parent) ?? { end: parent, typed: false }
    for (let next = latestChild.get(line.end); next; next = latestChild.get(next)) {
      line.end = next
      line.typed ||= next.typed
    }
    // A person who edits a prompt before it is answered leaves two typed ones side by side.
    if (line.end === parent || (line.typed && substantial.has(turn))) {
      walked.delete(parent)
      latestChild.set(parent, turn)
    } else {
      walked.set(parent, line)
      turn.parent = line.end
      latestChild.set(line.end, turn)
    }
  }
}

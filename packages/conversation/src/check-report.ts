import { stripVTControlCharacters } from 'node:util'
import { type CheckOutcome, hasPassed, type ObjectStore } from '@anabranch/core'

// The first error is usually at the start, and the verdict at the end.
const SHOWN = { start: 4000, end: 12_000 }

export function describeOutcome(check: CheckOutcome): string {
  const { command, runs, passes, exitCode } = check
  if (hasPassed(check)) return `The check \`${command}\` passed.`
  const ending = exitCode === null ? 'it ran out of time' : `exit ${exitCode}`
  return `The check \`${command}\` did not pass: ${runs > 1 ? `${passes} of ${runs} runs passed` : ending}.`
}

/** How a check went, for the agent. A failure comes with its output. */
export function reportCheck(objects: ObjectStore, check: CheckOutcome): string {
  if (hasPassed(check)) return describeOutcome(check)
  const output = stripVTControlCharacters(Buffer.from(objects.read(check.output)).toString()).trimEnd()
  const shown =
    output.length <= SHOWN.start + SHOWN.end
      ? output
      : `${output.slice(0, SHOWN.start)}\n[The middle is left out. Run the check to see it.]\n${output.slice(-SHOWN.end)}`
  return `${describeOutcome(check)}\n<check-output>\n${shown}\n</check-output>`
}

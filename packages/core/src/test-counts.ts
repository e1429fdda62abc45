import type { StepWork } from './schemas/step.ts'

/** Runners sum up at the end. */
const TAIL = 4000

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours stand between a count and its word
const COLOUR = /\x1b\[[\d;]*m/g

/** Lines that count something other than tests. */
const OTHER_COUNTS = /^\W*(Test Files|Test Suites|Snapshots)\b/

const PASSED = /(?<![\w.:-])(\d{1,7}) (?:tests? )?pass(?:ed|ing)?\b|^[#ℹ] pass (\d+)|\bPassed: +(\d+)/
const FAILED = /(?<![\w.:-])(\d{1,7}) (?:tests? )?fail(?:ed|ing)?\b|^[#ℹ] fail (\d+)|\bFailed: +(\d+)/

/** The totals in a test runner's output: Vitest, Jest, Mocha, Node, Bun, Playwright, pytest, Cargo, .NET, RSpec. */
export function countTests(output: string): StepWork['tests'] {
  const lines = output
    .slice(-TAIL)
    .split('\n')
    .filter((line) => /pass|fail/i.test(line))
    .map((line) => line.replace(COLOUR, ''))
  let passed: number | undefined
  let failed: number | undefined
  for (const line of lines.filter((each) => !OTHER_COUNTS.test(each))) {
    const examples = /^(\d+) (?:examples?|tests?), (\d+) failures?/.exec(line)
    const count = (pattern: RegExp) => pattern.exec(line)?.slice(1).find(Boolean)
    const [good, bad] = examples
      ? [Number(examples[1]) - Number(examples[2]), examples[2]]
      : [count(PASSED), count(FAILED)]
    // A workspace prints one total for each of its packages.
    if (good !== undefined) passed = (passed ?? 0) + Number(good)
    if (bad !== undefined) failed = (failed ?? 0) + Number(bad)
  }
  return passed || failed ? { passed: passed ?? 0, failed: failed ?? 0 } : undefined
}

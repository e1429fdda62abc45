import { stripVTControlCharacters } from 'node:util'

/** The reporter is named because the default differs between versions of Node. */
export const TEST_COMMAND = 'node --test --test-reporter=spec'

export interface TestReport {
  readonly passed: number
  readonly failed: number
  /** The names of the tests that failed. */
  readonly failures: readonly string[]
}

/** Null when the output has no totals, as when the command was refused or cut short. */
export function readTestReport(output: string): TestReport | null {
  const text = stripVTControlCharacters(output)
  const totals = /^ℹ pass (\d+)\s+ℹ fail (\d+)/m.exec(text)
  if (!totals) return null
  const failures = [...text.matchAll(/^\s*✖ (.+) \([\d.]+ms\)$/gm)].flatMap(([, name]) => name ?? [])
  return { passed: Number(totals[1]), failed: Number(totals[2]), failures: [...new Set(failures)] }
}

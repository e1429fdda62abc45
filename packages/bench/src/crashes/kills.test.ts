import { removeTempFolders } from '@anabranch/testkit'
import { afterAll, expect, test } from 'vitest'
import { killRepeatedly } from './kills.ts'

afterAll(removeTempFolders)

// With no runner named, it is the sandbox where there is one.
test.each([['directory'], [undefined]])(
  'a busy server that is killed loses nothing and leaves nothing behind (runner: %s)',
  async (runner) => {
    const report = { during: {}, stepsChecked: 0, resumed: 0 }
    await killRepeatedly({ kills: 3, seed: 1, runner }, report)
    expect(report.stepsChecked).toBeGreaterThan(0)
  },
  180_000,
)

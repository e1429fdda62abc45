import { removeTempFolders } from '@anabranch/testkit'
import { afterAll, expect, test } from 'vitest'
import { killRepeatedly } from './kills.ts'

afterAll(removeTempFolders)

test.each([{ runner: 'directory' }, { services: true }, { runner: 'container' }])(
  'a busy server that is killed loses nothing and leaves nothing behind (%o)',
  async (setting) => {
    const report = { during: {}, stepsChecked: 0, resumed: 0 }
    await killRepeatedly({ kills: 2, seed: 1, ...setting }, report)
    expect(report.stepsChecked).toBeGreaterThan(0)
  },
  180_000,
)

import { removeTempFolders } from '@anabranch/testkit'
import { expect, onTestFinished } from 'vitest'
import { startHarness } from './testing/index.ts'

/** A harness that closes with the test, which fails if the model server had to reject a request. */
export async function harness(options) {
  const started = await startHarness(options)
  onTestFinished(async () => {
    await started.close()
    removeTempFolders()
    if (!options.mayReject) expect(started.model.rejections).toEqual([])
  })
  return started
}

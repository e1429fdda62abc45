// Root passes permission checks that a user would fail, so under root the suite runs once more as nobody.
import { accessSync, constants } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { isRoot, runners } from './project.fixture.ts'

const NOBODY = 65534

function canEnter(folder) {
  try {
    accessSync(folder, constants.X_OK)
    return true
  } catch {
    return false
  }
}

if (isRoot()) {
  Object.assign(runners, {
    withWorker: false,
    all: runners.confined.slice(0, 1),
    confined: runners.confined.slice(0, 1),
  })
  await import('./checkouts.test.ts')
  await import('./commands.test.ts')
  await import('./git.test.ts')
  await import('./ignored.test.ts')
  await import('./left-out.test.ts')
  await import('./sandbox.test.ts')
  await import('./snapshots.test.ts')
  await import('./toolchains.test.ts')

  // Each test file has a process of its own, so no other is affected.
  beforeAll(() => {
    process.setgroups([])
    process.setgid(NOBODY)
    process.setuid(NOBODY)
    process.env.PATH = process.env.PATH.split(':').filter(canEnter).join(':')
  })
}

test('the suite runs as a user who is not root', () => {
  expect(isRoot()).toBe(false)
})

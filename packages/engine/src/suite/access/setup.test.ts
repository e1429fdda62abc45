import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, forked, plan, write } from '../merge/merge.fixture.ts'

const FILES = { '.gitignore': 'installed\n', 'package.json': 'none\n', 'package-lock.json': '{}\n' }
const options = { setup: 'cp package.json installed', check: 'test ! -f needs || grep -q left-pad installed' }
const installs = plan('Added.', bash('echo left-pad | tee package.json installed needs'))
const names = (app, branch) => app.log(branch.id ?? branch).map(({ name }) => name)

describe('the setup command', () => {
  test('runs as a step before the check when a merge changes a manifest, and is undone with the merge', async () => {
    const { app, root, merge, a, b } = await forked(
      FILES,
      { a: installs, b: plan('Wrote.', write('notes.txt', 'b\n')) },
      { options },
    )
    expect((await merge(root, [b], { awaitCheck: true })).setup).toBeUndefined()
    const before = app.branch(root.id).head

    const merged = await merge(root, [a], { awaitCheck: true })
    expect(names(app, root).slice(-2)).toEqual(['Merge a', 'Setup: cp package.json installed'])
    expect(merged.setup).toEqual({ command: options.setup, step: app.branch(root.id).head, passed: true })
    expect((await app.engine.merges.get(merged.id)).check).toMatchObject({ passes: 1 })

    await app.kernel.operations.undoOperation({ run: root.run })
    expect(app.branch(root.id).head).toBe(before)
    const fork = await merge(root, [a], { newBranch: true, awaitCheck: true })
    expect(fork).toMatchObject({ setup: { step: app.branch(fork.branch).head }, check: { passes: 1 } })
  })

  test('is suggested from the lock file where there is none, and the merged check fails', async () => {
    const { app, root, merge, a } = await forked(
      FILES,
      { a: installs },
      { options: { check: options.check } },
    )
    expect(await app.engine.projects.setupOfProject(app.project)).toEqual({
      command: null,
      suggested: 'npm ci',
      sendIgnored: null,
    })
    expect(await merge(root, [a], { awaitCheck: true })).toMatchObject({
      suggestedSetup: 'npm ci',
      check: { passes: 0 },
    })
  })

  test('that fails leaves the merge landed, and the agent is told its output', async () => {
    const setup = 'echo no such package; exit 3'
    const { app, root, merge, a } = await forked(FILES, { a: installs }, { options: { setup } })
    expect(await merge(root, [a])).toMatchObject({ state: 'landed', setup: { passed: false } })
    expect(app.log(root.id).at(-1).detail).toMatchObject({ failed: true, badge: 'exit 3' })
    await app.send(root.id, 'Go on.')
    expect(JSON.stringify(app.model.requests.at(-1).body)).toContain(
      'packages may be missing.\\nno such package',
    )
  })

  test('is remembered for the project until it is cleared, and runs after an update', async () => {
    const { app } = await forked(FILES, { a: plan('Nothing.') }, { options })
    await app.restart()
    const later = await app.run('Again.')
    writeFileSync(join(app.project, 'package.json'), 'newer\n')
    const update = await app.engine.apply.update(later.id, {})
    expect(update.setup).toMatchObject({ command: options.setup, passed: true })
    await app.send(later.id, plan('Read.', bash('cp installed seen')))
    expect(app.filesAt(later.id).seen).toBe('newer\n')

    await app.run('Once more.', { options: { setup: null } })
    expect((await app.engine.projects.setupOfProject(app.project)).command).toBeNull()
  })
})

// What the first release left under files/, laid out by hand.
import { appendFileSync, existsSync, rmSync } from 'node:fs'
import { writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, runners } from './project.fixture.ts'

/** A run whose origin only names the project's ignored files. */
async function earlierRun(runner) {
  const branch = await begin(runner, { '.gitignore': '.env\ndeps\n', '.env': 'A=1\n' })
  const folder = `${branch.site.home}/files/runs/${branch.scope.run}`
  rmSync(`${folder}/origins/start/ignored`, { recursive: true })
  return { branch, folder }
}

describe.each(andWorker(runners.all))('with the %s runner', (runner) => {
  test('ignored files that a run only named are taken at its first command, and stay as they were', async () => {
    const { branch } = await earlierRun(runner)
    const start = branch.files
    expect([await branch.read('.env'), await branch.sh('cat .env')]).toEqual(['A=1\n', 'A=1'])
    appendFileSync(`${branch.project}/.env`, 'later\n')
    await branch.site.workspace.collect(branch.scope.run, [])
    expect(await branch.fork(start).sh('cat .env')).toBe('A=1')
  })

  test('if the project has gone by then, the step says so', async () => {
    const { branch } = await earlierRun(runner)
    rmSync(branch.project, { recursive: true })
    expect(await branch.run('ls -A')).toMatchObject({
      output: '.gitignore\n',
      notices: [{ code: 'missing-project' }],
    })
  })
})

test.runIf(runners.all.includes('overlay'))(
  'a base of one layer still shows its files, after a collection too',
  async () => {
    const { branch, folder } = await earlierRun('overlay')
    const layers = [{ root: '0123456789ab', opaque: [], flat: true }]
    writeFiles(folder, {
      'layers/0123456789ab/.gitignore': '.env\ndeps\n',
      'layers/0123456789ab/.env': 'taken\n',
      'stacks/start': JSON.stringify({ name: 'start', origin: 'start', tree: branch.files.tree, layers }),
    })
    await branch.site.workspace.collect(branch.scope.run, [])
    expect(await branch.sh('cat .env')).toBe('taken')
  },
)

test.each(['at rest', 'in the checkout of a killed server'])(
  "a branch's holding %s is kept, and then never changes",
  async (where) => {
    const { branch, folder } = await earlierRun('directory')
    const holding = `${folder}/holdings/bold-12345678`
    const checkout = `${branch.site.home}/files/checkouts/0123456789ab`
    const root = `${checkout}/files/app`
    writeFiles(holding, {
      'holding.json': JSON.stringify({
        origin: 'start',
        paths: ['.env', 'deps'],
        tree: branch.files.tree,
        pointsAt: [root],
      }),
    })
    if (where !== 'at rest') writeFiles(checkout, { 'tenant.json': JSON.stringify({ holding, root }) })
    writeFiles(where === 'at rest' ? `${holding}/files` : root, {
      '.env': 'held\n',
      'deps/link': { symlink: `${root}/.env` },
    })
    await branch.site.reopen()
    const step = { tree: branch.files.tree, layers: 'directory:bold-12345678:0123456789ab' }
    await branch.site.workspace.collect(branch.scope.run, [step.layers])

    expect(await branch.fork(step).read('deps/link')).toBe('held\n')
    expect(await branch.fork(step).run('echo more >> .env; cat deps/link')).toMatchObject({
      output: 'held\nmore\n',
      notices: [],
    })
    await branch.site.workspace.collect(branch.scope.run, [step.layers])
    expect(await branch.fork(step).sh('cat .env')).toBe('held')
    expect(existsSync(holding)).toBe(false)
  },
)

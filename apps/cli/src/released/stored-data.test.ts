// Release 0.1.0 wrote each of these folders with one runner, and they are never made again. A root committed a
// menu and changed node_modules; 1.1 and 1.2 were merged into it, the merge of 1.3 is in conflict, and the root
// was applied to the project and exported.
import { execFileSync, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { call, readFiles, scripted } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const WRITTEN_IN = '/tmp/anabranch-released-XXXXXX'
const LIST = 'cat .env; grep -r . node_modules | sort; git log --format=%s'

/** What a sandbox calls the project's git objects. */
const mountName = (top) =>
  createHash('sha256').update(`${top}/project/.git/objects`).digest('hex').slice(0, 12)

/** The data names its project's path, so the new path has the same length and is put in its place. */
function unpack(runner) {
  const top = mkdtempSync(WRITTEN_IN.slice(0, -6))
  onTestFinished(() => rmSync(top, { recursive: true, force: true }))
  const tar = gunzipSync(readFileSync(new URL(`./0.1.0/${runner}.tar.gz`, import.meta.url)))
  const moved = tar
    .toString('latin1')
    .replaceAll(WRITTEN_IN, top)
    .replaceAll(mountName(WRITTEN_IN), mountName(top))
  execFileSync('tar', ['--xattrs', '-xf', '-'], { cwd: top, input: Buffer.from(moved, 'latin1') })
  return top
}

const respond = scripted({
  Coffee: [call('bash', { command: 'echo coffee >> menu.txt' }), 'Coffee too.'],
})

const canSandbox = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0
const RUNNERS = canSandbox || process.env.ANABRANCH_REQUIRE_SANDBOX ? ['directory', 'overlay'] : ['directory']
if (RUNNERS.length === 1)
  console.warn("The overlay runner's released data was left out: it needs bubblewrap.")

test.each(RUNNERS)('a data folder of the %s runner goes on working', async (runner) => {
  const top = unpack(runner)
  const project = join(top, 'project')
  const env = { ANABRANCH_HOME: join(top, 'home'), ANABRANCH_RUNNER: runner }
  const cli = await commandLine({ project, env, respond })
  await cli.serve()
  const value = async (...args) => (await cli.json(args)).value
  const output = async (step, command) => (await cli.run(['exec', step, '--', 'sh', '-c', command])).stdout

  await cli.run(['gc'])
  expect(await value('verify')).toMatchObject({ ok: true })
  const [run] = await value('runs')
  const [root, salad, , curry] = await value('branches', run.id)
  const common = ['TABLE=12', 'node_modules/added/index.js:added', 'node_modules/kept/index.js:kept']
  expect((await output(root.id, LIST)).trim().split('\n')).toEqual([
    ...common,
    'node_modules/replaced/old.js:old',
    'Add the menu',
    'Start',
  ])
  expect((await output(salad.id, LIST)).trim().split('\n')).toEqual([
    ...common.with(1, 'node_modules/added/index.js:salad'),
    'node_modules/replaced/new.js:new',
    'Add the menu',
    'Start',
  ])

  await cli.run(['undo'])
  expect(Object.keys(readFiles(project)).filter((path) => path.endsWith('.txt'))).toEqual(['old.txt'])
  const [pending] = await value('merges', run.id)
  expect(await value('resolve', pending.id, 'menu.txt', '--take', curry.id)).toMatchObject({
    state: 'landed',
  })

  const [fork] = await value('fork', root.id, 'Coffee', '--yes')
  expect(fork.result).toMatchObject({ verdict: 'done', check: { passes: 1 } })
  await cli.run(['apply', fork.id])
  expect(readFiles(project)['menu.txt']).toBe('curry\n\nbread\n\ntart\ncoffee\n')
  expect(readFiles(project)).not.toHaveProperty(['old.txt'])
})

test('an archive goes on working', async () => {
  const cli = await commandLine({ respond })
  await cli.serve()
  const value = async (...args) => (await cli.json(args)).value
  await value('import', join(unpack('directory'), 'run.anabranch'))
  const [run] = await value('runs')
  const branches = await value('branches', run.id)
  expect(branches.map(({ result }) => result.summary)).toEqual([
    'Three courses.',
    'Salad first.',
    'Tart last.',
    'Curry first.',
  ])
  const [root, , , curry] = branches
  expect((await value('merge', root.id, curry.id)).conflicts).toMatchObject([{ path: 'menu.txt' }])
  const [fork] = await value('fork', root.id, 'Coffee', '--yes')
  expect((await cli.run(['exec', fork.id, '--', 'cat', 'menu.txt'])).stdout).toBe(
    'salad\n\nbread\n\ntart\ncoffee\n',
  )
})

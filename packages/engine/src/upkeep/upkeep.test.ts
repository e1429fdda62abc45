import { randomBytes } from 'node:crypto'
import { copyFileSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { viewLog } from '@anabranch/graph'
import { STORE_FILE } from '@anabranch/store'
import { hashBytes } from '@anabranch/store/codec'
import { damageObject, tamper } from '@anabranch/store/testing'
import { call, gate, say, scripted, tempFolder, until, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { openEngine } from '../open.ts'

const write = (path, content) => call('write_file', { path, content })
const bash = (command) => call('bash', { command })
const relay = (request) => request.toolResults[0].text
const hashOf = (text) => hashBytes(Buffer.from(text))
const noise = (bytes) => randomBytes(bytes * 0.75).toString('base64')

test('verify names a damaged file and the steps that hold it, and other runs go on', async () => {
  const h = await harness({
    respond: scripted({
      start: [write('a.txt', 'v1'), write('a.txt', 'v2'), 'Done.'],
      read: [call('read_file', { path: 'a.txt' }), relay],
      other: ['Fine.'],
    }),
  })
  const root = await h.run('start')
  expect(await h.engine.upkeep.verify()).toMatchObject({ ok: true, steps: 6, damage: [] })

  damageObject(h.home, hashOf('v1'))
  const [, , wrote, next] = h.log(root.id)
  const { ok, damage } = await h.engine.upkeep.verify()
  expect([ok, damage]).toMatchObject([
    false,
    [{ code: 'damaged-object', object: hashOf('v1'), steps: [{ id: wrote.id }, { id: next.id }] }],
  ])
  const [needsIt] = await h.fork(wrote.id, ['read'])
  expect(needsIt.result).toMatchObject({ verdict: 'failed', summary: expect.stringContaining(hashOf('v1')) })
  expect([(await h.send(root.id, 'read')).result.verdict, (await h.run('other')).result.verdict]).toEqual([
    'done',
    'done',
  ])
})

test('a damaged or missing step never shortens a history in silence', async () => {
  const h = await harness({ respond: scripted({ start: [write('a.txt', 'a'), 'Done.'] }, 'More.') })
  const [first, second] = [await h.run('start'), await h.run('start')]
  const [forged, gone] = [h.log(first.id)[1], h.log(second.id)[1]]
  tamper(h.home, "UPDATE steps SET name = 'forged' WHERE id = ?", forged.id)
  tamper(h.home, 'DELETE FROM steps WHERE id = ?', gone.id)
  await h.restart()

  expect(() => h.log(first.id)).toThrow(`Step ${forged.id} does not match its checksum.`)
  expect(() => h.log(second.id)).toThrow(`Step ${gone.id} is missing`)
  await expect(h.send(first.id, 'more')).rejects.toMatchObject({ code: 'damaged-step' })
  expect((await h.engine.upkeep.verify()).damage.map(({ code }) => code).sort()).toEqual([
    'damaged-step',
    'missing-step',
  ])
})

test('a repair takes a damaged file from the project again', async () => {
  const h = await harness({ files: { 'src/a.txt': 'precious' }, respond: () => 'Done.' })
  const root = await h.run('start')
  damageObject(h.home, hashOf('precious'))
  expect(await h.engine.upkeep.verify({ repair: true })).toMatchObject({ ok: true, repaired: 1 })
  expect(h.filesAt(root.id)).toEqual({ 'src/a.txt': 'precious' })
})

test("collecting gives a deleted run's space back, and keeps what another run shares with it", async () => {
  const big = noise(3_000_000)
  const h = await harness({
    files: { 'shared.txt': 'shared', 'big.txt': big, '.gitignore': 'cache\n' },
    respond: scripted({ '': [bash('cp big.txt cache; echo made'), 'Done.'] }),
  })
  const doomed = await h.run('first')
  writeFiles(h.project, { 'big.txt': 'small now' })
  const kept = await h.run('second', { options: { check: 'echo checked' } })
  expect((await h.engine.upkeep.collect()).objects).toBe(0)
  const before = await h.engine.upkeep.diskUse()

  await h.engine.upkeep.deleteRun(doomed.run)
  const collection = await h.engine.upkeep.collect()
  expect(before.storeBytes - collection.storeBytes).toBeGreaterThan(2_000_000)
  expect(before.filesBytes - collection.filesBytes).toBeGreaterThan(2_000_000)
  expect(h.kernel.store.objects.has(hashOf(big))).toBe(false)
  expect(h.filesAt(kept.id)).toMatchObject({ 'shared.txt': 'shared', 'big.txt': 'small now' })
  expect((await h.engine.upkeep.verify()).ok).toBe(true)

  // The same folder again must be stored again, whatever an earlier snapshot remembered.
  writeFiles(h.project, { 'big.txt': big })
  expect(h.filesAt((await h.run('third')).id)['big.txt']).toBe(big)
})

test('deleting a child, then a parent with a live child, then collecting leaves the survivors whole', async () => {
  const h = await harness({
    files: { '.gitignore': 'deps\n' },
    respond: scripted({
      start: ['Ready.'],
      install: [bash('echo installed > deps; echo tracked > a.txt'), 'Installed.'],
      idle: ['Idle.'],
      use: [bash('cat deps a.txt'), relay],
    }),
  })
  const root = await h.run('start')
  const [parent] = await h.fork(root.id, ['install'])
  const [child, survivor] = await h.fork(parent.id, ['idle', 'idle'])
  const history = h.log(survivor.id)
  await h.kernel.control.deleteBranch(child.id)
  await h.kernel.control.deleteBranch(parent.id)
  await h.engine.upkeep.collect()
  await h.restart()

  expect(h.log(survivor.id)).toEqual(history)
  expect((await h.send(survivor.id, 'use')).result.summary).toContain('installed\ntracked')
  expect((await h.engine.upkeep.verify()).ok).toBe(true)
})

test('a collection spares what unfinished work has stored or found, with all that it holds', async () => {
  const h = await harness({ files: { 'deep/old.txt': 'old' }, respond: () => 'Done.' })
  const doomed = await h.run('start')
  const { store } = h.kernel
  const { tree } = store.steps.get(doomed.head)
  await h.engine.upkeep.deleteRun(doomed.run)

  const fresh = await store.inUse.during(async () => {
    const written = store.objects.write(Buffer.from('not in a step yet'))
    expect(store.objects.has(tree)).toBe(true)
    await h.engine.upkeep.collect()
    expect([store.objects.has(written), store.objects.has(hashOf('old'))]).toEqual([true, true])
    return written
  })
  await h.engine.upkeep.collect()
  expect([store.objects.has(fresh), store.objects.count()]).toEqual([false, 0])
})

test('collecting again and again while branches write leaves every step whole', async () => {
  const turns = Array.from({ length: 6 }, (_, n) => [
    write(`dir/f${n}.txt`, `text ${n}`),
    bash(`echo ${n} > dir/shell${n}.txt`),
  ])
  const h = await harness({ respond: scripted({ work: [...turns, 'Done.'] }) })
  await h.engine.upkeep.deleteRun((await h.run('work')).run)
  let working = true
  const runs = Promise.all([h.run('work'), h.run('work')]).finally(() => {
    working = false
  })
  while (working) await h.engine.upkeep.collect()
  for (const run of await runs) expect(Object.keys(h.filesAt(run.id))).toHaveLength(12)
  expect(await h.engine.upkeep.verify()).toMatchObject({ ok: true, steps: 40 })
})

test('a collection removes nothing while damage hides what a run needs', async () => {
  const h = await harness({ files: { 'a.txt': 'a' }, respond: () => 'Done.' })
  const root = await h.run('start')
  damageObject(h.home, h.kernel.store.steps.get(root.head).tree)
  await expect(h.engine.upkeep.collect()).rejects.toMatchObject({ code: 'damaged-store' })
  expect(h.kernel.store.objects.has(hashOf('a'))).toBe(true)
})

test('a backup taken while a branch runs restores in an empty data folder, and the branch resumes there', async () => {
  const midway = gate()
  const h = await harness({
    files: { 'a.txt': 'a', '.gitignore': 'deps\n' },
    respond: scripted({
      start: [
        bash('echo b > b.txt; echo x > deps'),
        [say('Half', midway, 'way.'), bash('cat a.txt b.txt')],
        relay,
      ],
    }),
  })
  const root = await h.startRun('start')
  await midway.reached
  const folder = tempFolder()
  const { file } = await h.engine.upkeep.backUp(join(folder, 'backup.sqlite'))
  expect([readdirSync(folder), statSync(file).mode & 0o777]).toEqual([['backup.sqlite'], 0o600])
  await expect(h.engine.upkeep.backUp(file)).rejects.toMatchObject({ code: 'file-exists' })

  const home = tempFolder()
  copyFileSync(file, join(home, STORE_FILE))
  const restored = await openEngine({ home, environment: h.environment, runner: 'directory' })
  try {
    expect(viewLog(restored.kernel, restored.kernel.store.branches.get(root.id))).toEqual(h.log(root.id))
    expect((await restored.upkeep.verify()).ok).toBe(true)
    midway.open()
    await restored.kernel.control.resumeBranch(root.id)
    expect((await until(() => restored.kernel.store.branches.get(root.id).result)).summary).toContain('ab')
  } finally {
    await restored.close()
  }
})

test('a hundred forks of a 20 MB run add under 1 MB, and an image is stored once', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 10 }, (_, n) => [`f${n}.bin`, randomBytes(2_000_000)]),
  )
  const h = await harness({ files, respond: () => 'Done.' })
  const root = await h.run('start')
  const before = await h.engine.upkeep.collect()
  expect(before.storeBytes).toBeGreaterThan(20_000_000)

  const pixel = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  )
  const images = [
    { mediaType: 'image/png', base64: Buffer.concat([pixel, randomBytes(30_000)]).toString('base64') },
  ]
  const forks = await h.fork(root.head, [], {
    variants: Array.from({ length: 100 }, (_, n) => ({ prompt: `Look ${n}`, images })),
  })
  expect(forks.filter((fork) => fork.result.verdict === 'done')).toHaveLength(100)
  const after = await h.engine.upkeep.collect()
  expect(after.storeBytes + after.filesBytes - before.storeBytes - before.filesBytes).toBeLessThan(1_000_000)
  expect((await h.engine.upkeep.verify()).ok).toBe(true)
})

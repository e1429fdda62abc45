import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { newRunId, newStepId } from '@anabranch/core'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { lockDataFolder, openStore, STORE_FILE } from './index.ts'
import { damageObject, tamper } from './testing.ts'

afterAll(removeTempFolders)

function open(home = tempFolder()) {
  const store = openStore(home)
  onTestFinished(store.close)
  return { home, store }
}

function addStep(store, fields = {}) {
  const hash = store.objects.writeJson({ blocks: [] })
  const links = { id: newStepId(), run: newRunId(), branch: 'b1', parent: null, base: null, merged: [] }
  const rest = { kind: 'prompt', name: 'a', depth: 1, layers: null, reads: [], detail: {}, createdAt: 1 }
  return store.steps.add({ ...links, ...rest, content: hash, tree: hash, settings: hash, ...fields })
}

const failsWith = (code) => expect.objectContaining({ code })

test('an object is stored once under its SHA-256, and reads back exactly', () => {
  const { store } = open()
  expect(store.objects.write(Buffer.from('abc'))).toBe(
    'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
  )
  const samples = [
    Buffer.from('abc'),
    Buffer.alloc(0),
    Buffer.from([0, 255, 128]),
    Buffer.alloc(300_000, 'text\r\n'),
  ]
  for (const bytes of samples)
    expect(Buffer.compare(store.objects.read(store.objects.write(bytes)), bytes)).toBe(0)
  expect(store.objects.count()).toBe(4)
})

test('a damaged or missing object is an error that names it', () => {
  const { home, store } = open()
  const hash = store.objects.write(Buffer.from('precious'))
  damageObject(home, hash)
  expect(() => store.objects.read(hash)).toThrow(`Object ${hash} does not match its checksum.`)
  expect(() => store.objects.read('0'.repeat(64))).toThrow(failsWith('missing-object'))
})

test('an ancestry is checked all the way back, and a forged circle ends it', () => {
  const { home, store } = open()
  const line = [addStep(store, { name: 'nul \0, quote " and 🌊' })]
  store.transaction(() => {
    while (line.length < 100) line.unshift(addStep(store, { parent: line[0].id }))
  })
  const walk = () => [...store.steps.ancestry(line[0].id)]
  expect(walk()).toEqual(line)

  tamper(home, 'DELETE FROM steps WHERE id = ?', line[90].id)
  expect(walk).toThrow(`Step ${line[90].id} is missing`)
  tamper(home, 'UPDATE steps SET parent = ? WHERE id = ?', line[0].id, line[40].id)
  expect(walk).toThrow(`Step ${line[40].id} does not match its checksum.`)
})

test('a step passes its check whatever characters its name and detail hold', () => {
  const { store } = open()
  const text = `${String.fromCodePoint(...Array(0x180).keys())}\u2028\ufeff\uffff🌊\ud83c`
  const fields = { name: text, layers: 'a"b', reads: [text], detail: { badge: text, 2: 1e21, 1: 0.1 } }
  const step = addStep(store, { ...fields, createdAt: 1e14 })
  expect(store.steps.get(step.id)).toEqual(step)
})

test('a step whose JSON is damaged is named, and its run can still be listed', () => {
  const { home, store } = open()
  const { id, run } = addStep(store, { detail: { badge: 'exit 1' } })
  tamper(home, 'UPDATE steps SET detail = substr(detail, 3)')
  expect(() => store.steps.get(id)).toThrow(failsWith('damaged-step'))
  expect(store.steps.ofRun(run)).toMatchObject([{ id }])
})

test('budget totals follow what is added, rolled back and removed, and leave imports out', () => {
  const { home, store } = open()
  const run = newRunId()
  const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 }
  const spend = (costUsd, imported = false) =>
    store.spend.add({ run, branch: 'b1', step: null, model: 'm', usage, costUsd, savedUsd: 0, imported })
  const [first] = [addStep(store, { run }), addStep(store, { run, branch: 'b2' }), addStep(store)]
  addStep(store, { run, detail: { imported: true } })
  for (const cost of [0.5, 0.25, null]) spend(cost)
  spend(8, true)
  expect(() =>
    store.transaction(() => {
      addStep(store, { run })
      spend(16)
      throw new Error('Taken back')
    }),
  ).toThrow('Taken back')
  expect(store.spend.used(run, null)).toEqual({ steps: 2, spentUsd: 0.75 })

  tamper(home, 'DELETE FROM steps WHERE id = ?', first.id)
  tamper(home, 'DELETE FROM spend WHERE cost_usd IN (0.5, 8)')
  expect(store.spend.used(run, null)).toEqual({ steps: 1, spentUsd: 0.25 })
})

test("an event about a branch replaces the one just before it, and no step's event is dropped", () => {
  const { events } = open().store
  for (const subject of ['b1', 's1', 'b2', 's1', 'b1'])
    events.add({ type: subject[0] === 'b' ? 'branch' : 'step', run: 'r1', subject })
  expect(events.since(0).map(({ seq, subject }) => `${seq} ${subject}`)).toEqual([
    '2 s1',
    '3 b2',
    '4 s1',
    '5 b1',
  ])
})

test("a step's checksum covers its own fields and its parent's checksum", () => {
  const { home, store } = open()
  const first = addStep(store)
  const second = addStep(store, { parent: first.id, name: 'half a pair \ud83d' })
  const other = addStep(store)
  expect(store.steps.get(second.id)).toEqual(second)

  tamper(home, "UPDATE steps SET name = 'forged' WHERE id = ?", other.id)
  expect(() => store.steps.get(other.id)).toThrow(failsWith('damaged-step'))
  tamper(home, 'UPDATE steps SET checksum = zeroblob(32) WHERE id = ?', first.id)
  expect(() => store.steps.get(second.id)).toThrow(failsWith('damaged-step'))
})

test('a failed transaction leaves no step, object or event', () => {
  const { store } = open()
  const run = newRunId()
  const attempt = () =>
    store.transaction(() => {
      store.events.add({ type: 'step', run, subject: addStep(store, { run }).id })
      throw new Error('midway')
    })
  expect(attempt).toThrow('midway')
  expect([store.steps.ofRun(run), store.objects.count(), store.events.latest()]).toEqual([[], 0, 0])
})

test('one unknown price makes a total unknown, and imported spend stays apart', () => {
  const { store } = open()
  const usage = { input: 1, output: 2, cacheRead: 3, cacheWrite: 4 }
  const row = {
    run: 'r1',
    branch: 'b1',
    step: null,
    model: 'm',
    usage,
    costUsd: 0.5,
    savedUsd: 0,
    imported: false,
  }
  for (const change of [{}, {}, { imported: true }]) store.spend.add({ ...row, ...change })
  expect(store.spend.ofRun('r1')).toMatchObject({ costUsd: 1, usage: { output: 4 } })
  store.spend.add({ ...row, branch: 'b2', costUsd: null })
  expect([store.spend.ofRun('r1').costUsd, store.spend.ofBranch('r1', 'b1').costUsd]).toEqual([null, 1])
})

test('an empty folder that is taken for the data is closed to others, and one with other files is not', () => {
  const modes = [tempFolder(), tempFolder({ 'notes.txt': 'mine' })].map((home) => {
    chmodSync(home, 0o755)
    lockDataFolder(home).release()
    return statSync(home).mode & 0o777
  })
  expect(modes).toEqual([0o700, 0o755])
})

test('a new data folder and its store are readable by their owner alone', () => {
  const { home } = open(join(tempFolder(), 'new'))
  const modes = ['', STORE_FILE, `${STORE_FILE}-wal`].map((name) => statSync(join(home, name)).mode & 0o777)
  expect(modes).toEqual([0o700, 0o600, 0o600])
})

test('a store of a newer format, or some other file, is refused and left untouched', () => {
  const home = tempFolder()
  const file = join(home, STORE_FILE)
  openStore(home).close()
  tamper(home, 'PRAGMA user_version = 99')
  const before = readFileSync(file)
  expect(() => openStore(home)).toThrow(failsWith('newer-store'))
  expect(readFileSync(file).equals(before)).toBe(true)

  writeFileSync(file, 'a letter, not a database\n'.repeat(50))
  expect(() => openStore(home)).toThrow(failsWith('not-a-store'))
  expect(() => openStore(file)).toThrow(failsWith('unusable-data-folder'))
})

test('one process at a time holds a data folder, and being killed releases it', async () => {
  const home = tempFolder()
  const code = `import { lockDataFolder } from ${JSON.stringify(new URL('./lock.ts', import.meta.url).href)}
    globalThis.lock = lockDataFolder(process.argv[1]); console.log('held'); setInterval(() => {}, 1000)`
  const holder = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', code, home])
  await once(holder.stdout, 'data')
  const whileHeld = lockDataFolder(home)
  holder.kill('SIGKILL')
  await once(holder, 'exit')
  expect(whileHeld).toBeNull()

  const lock = lockDataFolder(home)
  expect(lock).not.toBeNull()
  expect(lockDataFolder(home)).toBeNull()
  lock.release()
})

test('a read-only data folder is refused with a hint, and opens whole once it is writable', () => {
  const home = tempFolder()
  const store = openStore(home)
  const step = addStep(store)
  store.close()
  chmodSync(join(home, STORE_FILE), 0o444)
  chmodSync(home, 0o555)
  // Permissions do not bind root.
  const user = process.geteuid()
  if (user === 0) process.seteuid(65534)
  try {
    for (const use of [lockDataFolder, openStore])
      expect(() => use(home)).toThrow(failsWith('unusable-data-folder'))
  } finally {
    process.seteuid(user)
  }
  chmodSync(home, 0o700)
  chmodSync(join(home, STORE_FILE), 0o600)
  expect(open(home).store.steps.get(step.id)).toEqual(step)
})

import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { call, scripted, tempFolder, until } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'
import { findPty } from './pty.ts'

const bash = (command, more = {}) => [call('bash', { command, ...more }), 'Done.']
const SERVER = `node -e 'require("http").createServer((_, out) => out.end("served " + 6 * 7)).listen(process.env.PORT ?? 3000, () => console.log("up"))'`

async function project(runner) {
  const respond = scripted(
    {
      'Write two': [call('write_file', { path: 'a.txt', content: 'two\n' }), 'Done.'],
      'List descriptors': bash('ls -l /dev/fd/'),
      Serve: bash(SERVER, { background: true }),
    },
    () => 'Done.',
  )
  const h = await harness({ runner, respond, files: { 'a.txt': 'one\n', '.gitignore': 'built\n' } })
  const root = await h.run('Begin')

  async function open(step) {
    const view = await h.engine.terminals.open(step, { columns: 100, rows: 30 })
    const { attach, write } = h.engine.terminals.get(view.id)
    let screen = ''
    attach({
      async send(message) {
        screen += message.text ?? ''
      },
      close() {},
    })
    const type = (text) => write({ type: 'input', text })
    const see = (wanted) => until(() => screen.includes(wanted))
    await see('$ ')
    return { view, write, type, see, end: () => h.engine.terminals.end(view.id) }
  }
  return { h, root, open }
}

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('a terminal has a size, job control and an exit status, and looking records nothing', async () => {
    const { h, root, open } = await project(runner)
    const { view, write, type, see } = await open(root.id)
    type('test -t 0 && stty size\r')
    await see('30 100')
    write({ type: 'resize', columns: 61, rows: 17 })
    type('stty size; sh -c "echo sleep$((1 + 1)); exec sleep 600"\r')
    await see('17 61')
    await see('sleep2')
    type('\u0003')
    await see('^C')
    type('echo "status $?"; exit 7\r')
    await see('status 130')
    await until(() => view.ended)
    expect(view).toMatchObject({ exitCode: 7, recorded: [], error: null })
    expect(h.branch(root.id).head).toBe(root.head)
  })

  test("each command's changes are a step that the agent hears of, and the agent's reach the shell", async () => {
    const { h, root, open } = await project(runner)
    const { view, type, see, end } = await open(root.id)
    type('echo né > b.txt\r')
    await until(() => view.recorded.length === 1)
    expect(h.log(root.id).at(-1)).toMatchObject({ kind: 'edit', name: 'You edited b.txt in a terminal' })

    await h.send(root.id, 'Write two')
    expect(JSON.stringify(h.model.requests.at(-1).body)).toContain('+né')
    type('until grep two a.txt; do sleep 0.1; done | tr a-z A-Z; echo made > built\r')
    await see('TWO')
    await until(() => view.recorded.length === 2)
    expect(await end()).toMatchObject({ ended: true, error: null })
    expect(h.filesAt(root.id)).toMatchObject({ 'a.txt': 'two\n', 'b.txt': 'né\n' })
    expect(existsSync(join(h.project, 'b.txt'))).toBe(false)

    const later = await open((await h.fork(root.id, ['Rest']))[0].id)
    later.type('tr a-z A-Z < built\r')
    await later.see('MADE')
  })

  test("on a past step it has that step's files, and its changes make one fork", async () => {
    const { h, root, open } = await project(runner)
    const moved = await h.send(root.id, 'Write two')
    const { view, type, end } = await open(root.head)
    expect(view.branch).toBeNull()
    type('cp a.txt b.txt\r')
    await until(() => view.recorded.length === 1)
    type('cp a.txt c.txt\r')
    await until(() => view.recorded.length === 2)
    await end()
    expect(h.branch(view.branch)).toMatchObject({ forkedFrom: root.head, head: view.recorded[1] })
    expect(h.filesAt(view.branch)).toMatchObject({ 'a.txt': 'one\n', 'b.txt': 'one\n', 'c.txt': 'one\n' })
    expect(h.branch(root.id).head).toBe(moved.head)
  })

  test("it reaches the branch's services", async () => {
    const { h, root, open } = await project(runner)
    await h.send(root.id, 'Serve')
    const { type, see } = await open(root.id)
    type(
      `until node -e 'fetch("http://localhost:" + (process.env.PORT ?? 3000)).then((r) => r.text()).then(console.log)'; do :; done\r`,
    )
    await see('served 42')
  })

  test('closing the server records what a running command has written', async () => {
    const { h, root, open } = await project(runner)
    const { type, see } = await open(root.id)
    type('echo kept > b.txt; echo wrote$((1 + 1)); sleep 600\r')
    await see('wrote2')
    await h.restart()
    expect(h.filesAt(root.id)['b.txt']).toBe('kept\n')
  })
})

test('undo takes a step back, and later changes do not bring it again', async () => {
  const { h, root, open } = await project('directory')
  const first = await open(root.id)
  first.type('rm a.txt\r')
  await until(() => first.view.recorded.length === 1)
  await h.kernel.operations.undoOperation({ run: root.run })
  await first.end()
  const second = await open(root.id)
  second.type('cp a.txt b.txt\r')
  await until(() => second.view.recorded.length === 1)
  expect(h.filesAt(root.id)).toMatchObject({ 'a.txt': 'one\n', 'b.txt': 'one\n' })
})

test('a change does not answer a call that waits for approval, and is not lost', async () => {
  const { h, open } = await project('directory')
  const waiting = await h.startRun('List descriptors', { options: { autoApprove: false } })
  await until(() => h.branch(waiting.id).status === 'waiting')
  const { view, type } = await open(waiting.id)
  type('echo mine > b.txt\rexit\r')
  await until(() => view.ended)
  expect(h.branch(waiting.id).status).toBe('waiting')
  expect(h.filesAt(view.recorded[0])['b.txt']).toBe('mine\n')
})

test("no other branch's command inherits a terminal", async () => {
  const { h, root, open } = await project('directory')
  await open(root.id)
  await h.fork(root.id, ['List descriptors'])
  const told = JSON.stringify(h.model.requests.at(-1).body)
  expect(told).toContain('total 0')
  expect(told).not.toContain('ptmx')
})

test('without the library, the error names a folder in which it is then found', () => {
  const [home, elsewhere] = [tempFolder(), join(tempFolder(), 'index.js')]
  expect(() => findPty(home, elsewhere)).toThrow(
    expect.objectContaining({ code: 'no-pty', hint: expect.stringContaining(`--prefix ${home}/pty `) }),
  )
  const { library } = findPty(home)
  mkdirSync(join(home, 'pty/node_modules/@lydell'), { recursive: true })
  symlinkSync(library, join(home, 'pty/node_modules/@lydell/node-pty'))
  expect(findPty(home, elsewhere).library).toBe(library)
})

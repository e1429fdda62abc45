import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { resolveBranch, resolveRun, resolveStep } from '@anabranch/graph'
import { call, scripted, tempFolder, until } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'

const SERVER = `
const word = () => require('fs').readFileSync('word.txt', 'utf8')
const started = String(Math.random())
const server = require('http').createServer((request, response) => {
  if (request.url === '/drop') return request.destroy()
  response.setHeader('x-frame-options', 'DENY')
  response.setHeader('content-security-policy', "img-src 'self'; frame-ancestors 'none'")
  response.setHeader('content-type', process.env.TYPE ?? 'text/html')
  response.setHeader('x-started', started)
  if (request.method === 'POST') request.pipe(response)
  else response.end(word() + ' ' + server.address().port)
})
server.on('upgrade', (request, socket) => {
  socket.write('HTTP/1.1 101 Switching Protocols\\r\\nConnection: Upgrade\\r\\nUpgrade: websocket\\r\\n\\r\\n')
  socket.pipe(socket)
})
server.listen(process.env.PORT ?? 4000, 'localhost')
`

const write = (content) => [call('write_file', { path: 'word.txt', content }), 'Done.']

async function project(runner, files = {}) {
  const serve = (command) => [call('bash', { command, background: true }), 'Done.']
  const respond = scripted(
    {
      'Say red': write('red'),
      'Say blue': write('blue'),
      'Serve the page': serve('node server.cjs'),
      'Serve the API': serve('PORT=0 TYPE=application/json node server.cjs'),
    },
    () => 'Done.',
  )
  const h = await harness({ runner, respond, files: { 'server.cjs': SERVER, 'word.txt': 'plain', ...files } })
  const root = await h.run('Begin')
  const mark = `preview-${Math.random()}`
  const view = (subject) => h.engine.previews.view(subject)
  const reach = (subject, status) => until(() => view(subject).status === status && view(subject))
  const listening = (branch) =>
    until(async () =>
      (await h.kernel.workspace.openCheckout(branch.id).services.list()).every(({ ports }) => ports[0]),
    )
  return {
    h,
    root,
    view,
    reach,
    listening,
    save(command, options = {}) {
      const usual = { network: false, port: null, waitSeconds: 60 }
      h.engine.previews.saveDevCommand(resolveRun(h.kernel, root.run), {
        command: `${command} ${mark}`,
        ...usual,
        ...options,
      })
    },
    async start(branch, status = 'ready') {
      await h.engine.previews.start(branch, {
        withoutSandbox: runner === 'directory',
      })
      return reach(branch, status)
    },
    processes: () =>
      execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
        .split('\n')
        .filter((args) => args.includes(mark)).length,
  }
}

const read = async (url, init) => (await fetch(url, init)).text()

const startOf = async (url) => (await fetch(url)).headers.get('x-started')

async function statusOf(url, options) {
  const [response] = await once(request(url, options).end(), 'response')
  await text(response)
  return response.statusCode
}

const UPGRADE = { connection: 'Upgrade', upgrade: 'websocket' }

describe.each(RUNNERS)('with the %s runner', (runner) => {
  test('each branch serves its own files, and is followed behind one address', async () => {
    const { h, root, save, start, processes } = await project(runner)
    const [red] = await h.fork(root.id, ['Say red'])
    save('node server.cjs')
    const [first, second] = await Promise.all([start(root), start(red)])
    const port = runner === 'overlay' ? '3000' : '\\d+'
    expect(await read(first.url)).toMatch(new RegExp(`^plain ${port}$`))
    expect(await read(second.url)).toMatch(new RegExp(`^red ${port}$`))

    const started = await startOf(second.url)
    await h.send(red.id, 'Say blue')
    await until(() => h.engine.previews.view(red).reloads === 1)
    expect(await read(second.url)).toMatch(/^blue /)
    expect(await startOf(second.url)).toBe(started)
    expect(h.engine.previews.view(root)).toMatchObject({ generation: 1, reloads: 0 })

    await h.engine.previews.stop(red)
    await expect(fetch(second.url)).rejects.toThrow()
    expect(processes()).toBeGreaterThan(0)
    await h.restart()
    await until(() => processes() === 0)
    await expect(fetch(first.url)).rejects.toThrow()
  })

  test("the branch's own page is shown with no dev command and in place of one, and outlasts the preview", async () => {
    const { h, root, save, start, view, listening, processes } = await project(runner)
    await h.send(root.id, 'Serve the API')
    await h.send(root.id, 'Serve the page')
    await listening(root)
    const { url, service } = await start(root)
    expect((await fetch(url)).headers.get('content-type')).toBe('text/html')
    const started = await startOf(url)

    save('node server.cjs')
    await until(() => view(root).generation === 2)
    expect([view(root).service, processes()]).toEqual([service, 0])
    await h.engine.previews.stop(root)
    expect(await startOf((await start(root)).url)).toBe(started)
  })

  test("a past step's preview shows that step, beside the head's", async () => {
    const { h, root, save, start } = await project(runner)
    await h.send(root.id, 'Say red')
    save('node server.cjs')
    const [past, head] = await Promise.all([start(resolveStep(h.kernel, root.head)), start(root)])
    expect(past).toMatchObject({ step: root.head, branch: root.id })
    await h.send(root.id, 'Say blue')
    await until(async () => /^blue /.test(await read(head.url)))
    expect(await read(past.url)).toMatch(/^plain /)
  })

  test('bodies, many requests and WebSockets pass through, from its own pages only', async () => {
    const { root, save, start } = await project(runner)
    save('node server.cjs')
    const { url } = await start(root)
    const body = 'é'.repeat(500_000)
    expect((await read(url, { method: 'POST', body })) === body).toBe(true)
    expect(new Set(await Promise.all(Array.from({ length: 50 }, () => read(url)))).size).toBe(1)
    expect((await fetch(`${url}/drop`)).status).toBe(502)

    const { headers } = await fetch(url)
    expect(headers.get('x-frame-options')).toBeNull()
    expect(headers.get('content-security-policy')).toMatch(/^img-src 'self';, frame-ancestors http:\/\/127/)

    const [, socket] = await once(request(url, { headers: { ...UPGRADE, origin: url } }).end(), 'upgrade')
    socket.write('echo')
    expect(String(await once(socket, 'data'))).toBe('echo')
    socket.destroy()

    const origin = 'http://other.test'
    expect(await statusOf(url, { headers: { host: 'other.test' } })).toBe(403)
    expect(await statusOf(url, { headers: { origin } })).toBe(403)
    expect(await statusOf(url, { headers: { ...UPGRADE, origin } })).toBe(403)
  })

  test('a command that never listens is ended, with its log', async () => {
    const { root, save, start, processes } = await project(runner)
    save(`echo warming up; node -e 'setInterval(() => {}, 1000)'`, { waitSeconds: 1 })
    expect(await start(root, 'failed')).toMatchObject({
      error: { code: 'never-listened' },
      log: 'warming up\n',
    })
    await until(() => processes() === 0)
  })

  test('a failure stays on its branch, and a change to the branch mends it', async () => {
    const { h, root, save, start, reach } = await project(runner)
    const [red] = await h.fork(root.id, ['Say red'])
    save('grep -q red word.txt && { echo no red >&2; exit 7; }; node server.cjs')
    const [failed] = await Promise.all([start(red, 'failed'), start(root)])
    expect(failed).toMatchObject({
      error: { message: 'The dev command exited with status 7.' },
      log: 'no red\n',
    })
    await h.send(red.id, 'Say blue')
    expect(await read((await reach(red, 'ready')).url)).toMatch(/^blue /)
  })

  test('an app with a fixed port is found in a sandbox, and one with the network gets a port', async () => {
    const { root, save, start } = await project(runner)
    const fixed = runner === 'overlay' ? 'PORT=5173' : ''
    save(`${fixed} node server.cjs`)
    expect(await read((await start(root)).url)).toMatch(fixed ? 'plain 5173' : 'plain')
    save('node server.cjs', { network: true })
    expect(await read((await start(root)).url)).toMatch(/^plain (?!3000$|5173$)/)
  })
})

test('without a sandbox, a preview starts only for a caller who agrees', async () => {
  const { h, root, save } = await project('directory')
  save('node server.cjs')
  await expect(h.engine.previews.start(resolveBranch(h.kernel, root.id), {})).rejects.toMatchObject({
    code: 'no-sandbox',
  })
  expect(h.engine.previews.view(root).status).toBe('stopped')
})

test('a command that asks for it restarts when files change', async () => {
  const { h, root, save, start, view } = await project('directory')
  save('node server.cjs', { restart: true })
  const { url } = await start(root)
  const started = await startOf(url)
  await h.send(root.id, 'Say blue')
  await until(() => view(root).generation === 2)
  expect(await startOf(url)).not.toBe(started)
})

test.each([
  [{ 'package.json': '{"scripts": {"dev": "next dev"}}', 'yarn.lock': '' }, 'yarn run dev'],
  [{ 'package.json': '{"scripts": {"dev": "vite"}}' }, 'npm run dev -- --port $PORT'],
  [{ 'package.json': '{"scripts": {"build": "vite build"}}' }, null],
  [{ 'package.json': '{' }, null],
])('the dev script of %j is offered as %s', async (files, command) => {
  const { h, root } = await project('directory', files)
  expect(h.engine.previews.suggestDevCommand(resolveRun(h.kernel, root.run))).toBe(command)
})

test('a preview that nobody uses stops', async () => {
  const { h, root, save, start, processes } = await project('directory')
  await expect(start(root)).rejects.toMatchObject({ code: 'no-dev-command' })
  save('node server.cjs')
  await start(root)
  const now = Date.now
  const later = vi.spyOn(Date, 'now').mockImplementation(() => now() + 61_000)
  onTestFinished(() => later.mockRestore())
  await until(() => processes() === 0)
  expect(h.engine.previews.view(root).status).toBe('stopped')
})

test("a site serves a step's recorded files, to those who have its address", async () => {
  const { h, root } = await project('directory', {
    'docs/a b.html': '<h1>Hi</h1>',
    '.gitignore': '.env\n',
    '.env': 'SECRET=1',
    out: { symlink: `${tempFolder({ note: 'private' })}/note` },
  })
  const url = await h.engine.previews.serveSite(resolveStep(h.kernel, root.id).tree)
  const page = await fetch(`${url}docs/a%20b.html?v=1`)
  expect([page.headers.get('content-type'), await page.text()]).toEqual([
    'text/html; charset=utf-8',
    '<h1>Hi</h1>',
  ])
  const fromRoot = new URL('/word.txt', url)
  expect(await read(fromRoot, { headers: { referer: `${url}docs/` } })).toBe('plain')
  for (const address of [fromRoot, `${url}.env`, `${url}out`, `${url}..%2Fword.txt`, `${url}docs`])
    expect((await fetch(address)).status).toBe(404)
  expect(await statusOf(`${url}word.txt`, { headers: { host: 'other.test' } })).toBe(403)
  expect(await h.engine.previews.serveSite(resolveStep(h.kernel, root.id).tree)).toBe(url)
})

import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { resolveBranch, resolveRun, resolveStep } from '@anabranch/graph'
import { call, scripted, tempFolder, until } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { RUNNERS } from '../runners.fixture.ts'
import { saveDevCommand } from './dev-command.ts'

const SERVER = `
const word = require('fs').readFileSync('word.txt', 'utf8')
require('fs').writeFileSync('litter.txt', '')
const server = require('http').createServer((request, response) => {
  if (request.url === '/drop') return request.destroy()
  response.setHeader('x-frame-options', 'DENY')
  response.setHeader('content-security-policy', "img-src 'self'; frame-ancestors 'none'")
  if (request.method === 'POST') request.pipe(response)
  else response.end(word + ' ' + server.address().port)
})
server.on('upgrade', (request, socket) => {
  socket.write('HTTP/1.1 101 Switching Protocols\\r\\nConnection: Upgrade\\r\\nUpgrade: websocket\\r\\n\\r\\n')
  socket.pipe(socket)
})
server.listen(process.env.PORT, 'localhost')
`

const write = (content) => [call('write_file', { path: 'word.txt', content }), 'Done.']

async function project(runner, files = {}) {
  const respond = scripted({ 'Say red': write('red'), 'Say blue': write('blue') }, () => 'Done.')
  const h = await harness({ runner, respond, files: { 'server.cjs': SERVER, 'word.txt': 'plain', ...files } })
  const root = await h.run('Begin')
  const mark = `preview-${Math.random()}`
  const reach = (branch, status) =>
    until(() => h.engine.previews.view(branch.id).status === status && h.engine.previews.view(branch.id))
  return {
    h,
    root,
    reach,
    save(command, options = {}) {
      const usual = { network: false, port: null, waitSeconds: 60 }
      saveDevCommand(h.kernel, resolveRun(h.kernel, root.run), {
        command: `${command} ${mark}`,
        ...usual,
        ...options,
      })
    },
    async start(branch, status = 'ready') {
      await h.engine.previews.start(resolveBranch(h.kernel, branch.id), {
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

    await h.send(red.id, 'Say blue')
    await until(() => h.engine.previews.view(red.id).generation === 2)
    expect(await read(second.url)).toMatch(/^blue /)
    expect(h.engine.previews.view(root.id).generation).toBe(1)
    expect(h.filesAt(red.id)).not.toHaveProperty(['litter.txt'])

    await h.engine.previews.stop(red.id)
    await expect(fetch(second.url)).rejects.toThrow()
    expect(processes()).toBeGreaterThan(0)
    await h.restart()
    await until(() => processes() === 0)
    await expect(fetch(first.url)).rejects.toThrow()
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
  expect(h.engine.previews.view(root.id).status).toBe('stopped')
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
  expect(h.engine.previews.view(root.id).status).toBe('stopped')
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

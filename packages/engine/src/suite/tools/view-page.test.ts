import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { call, scripted, until } from '@anabranch/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'
import { RUNNERS } from '../../runners.fixture.ts'

const hasChromium = ['chromium', 'chromium-browser', 'google-chrome'].some(
  (name) => !spawnSync(name, ['--version']).error,
)

const SERVER = `require('http').createServer((request, response) => {
  response.writeHead(request.url === '/' ? 200 : 404, { 'content-type': 'text/html' })
  response.end(require('fs').readFileSync('index.html'))
}).listen(process.argv[2], '127.0.0.1', () => console.log('up'))`

async function listen(onRequest) {
  const server = createServer(onRequest)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return server
}

const resultsOf = (h, branch) =>
  h
    .log(branch.id)
    .filter(({ detail }) => detail.tool === 'view_page')
    .map(({ id }) => h.kernel.history.at(id).content().blocks[0])

describe.skipIf(!hasChromium && !process.env.CI).each(RUNNERS)(
  'with the %s runner (needs Chromium)',
  (runner) => {
    test("the model gets its page's picture and errors, and the page has the branch's network", async () => {
      let visits = 0
      const outside = await listen((_, response) => response.end(String(++visits)))
      const spare = await listen()
      const { port } = spare.address()
      spare.close()
      // Only the sandbox refuses it without a look-up.
      const font = runner === 'directory' ? '' : '<img src="http://fonts.test/">'
      const page = `<img src="/gone.png">${font}<img src="http://127.0.0.1:${outside.address().port}/">
      <script>alert('hi'); console.log('chatter'); console.error('bad', 42); missing()</script>`
      const steps = [
        call('view_page', { url: `http://127.0.0.1:${port}/` }),
        call('bash', { command: `node server.cjs ${port}`, background: true }),
        call('bash', { command: `until (: </dev/tcp/127.0.0.1/${port}); do sleep 0.1; done` }),
        call('view_page', { url: `http://127.0.0.1:${port}/`, width: 400, height: 300 }),
        'Seen.',
      ]
      const files = { 'server.cjs': SERVER, 'index.html': page }
      const h = await harness({ runner, files, respond: scripted({ Look: steps }) })
      const [refused, seen] = resultsOf(h, await h.run('Look'))
      expect(refused).toMatchObject({ is_error: true })
      expect(JSON.stringify(refused)).toContain('ERR_CONNECTION_REFUSED')

      const [{ text }, image] = seen.content
      for (const part of ['status 200', 'bad 42', 'missing is not defined', '/gone.png'])
        expect(text).toContain(part)
      expect(text).not.toContain('chatter')
      const png = Buffer.from(h.kernel.store.objects.read(image.source.hash))
      expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([400, 300])
      expect(visits).toBe(h.kernel.workspace.can.privateNetwork ? 0 : 1)
      if (font) expect(text).toContain('fonts.test is not an allowed host')
    }, 120_000)
  },
)

test('only web addresses are opened, and without a sandbox only after approval', async () => {
  const steps = [call('view_page', { url: 'file:///a.txt' }), call('view_page', { url: 'http://app.test/' })]
  const h = await harness({ files: {}, respond: scripted({ Look: steps }) })
  const { id } = await h.startRun('Look', { options: { autoApprove: false } })
  await until(() => h.branch(id).status === 'waiting')
  expect(resultsOf(h, { id })).toMatchObject([{ is_error: true }])
  expect(h.branch(id).approval.command).toBe('view_page http://app.test/')
})

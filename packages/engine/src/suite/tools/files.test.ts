import { inspectImage } from '@anabranch/conversation'
import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

/** Makes the calls in one batch, and returns what the model was told of each. */
async function told(files, ...calls) {
  const app = await harness({ files, respond: scripted({ '': [calls, 'Done.'] }) })
  const branch = await app.run('Go.')
  const request = app.model.requests.at(-1)
  return {
    app,
    branch,
    request,
    results: request.toolResults,
    texts: request.toolResults.map(({ text }) => text),
  }
}

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join('')

function png(width, height) {
  const bytes = Buffer.from('89504e470d0a1a0a0000000d4948445200000000000000000806000000', 'hex')
  bytes.writeUInt32BE(width, 16)
  bytes.writeUInt32BE(height, 20)
  return bytes
}

test('a long file is read in pages, each naming the next', async () => {
  const { texts, results } = await told(
    { long: numbered(2500), wide: `${'x'.repeat(60_000)}\nnext\n`, empty: '' },
    call('read_file', { path: 'long' }),
    call('read_file', { path: 'long', offset: 2499 }),
    call('read_file', { path: 'long', offset: 2501 }),
    call('read_file', { path: 'wide' }),
    call('read_file', { path: 'empty' }),
  )
  expect(texts[0]).toBe(
    `${numbered(2000).replace(/line (\d+)/g, '$1\t$&')}\n[Lines 1 to 2000 of 2500. Go on with offset 2001.]`,
  )
  expect(texts[1]).toBe('2499\tline 2499\n2500\tline 2500\n')
  expect(results[2]).toMatchObject({ isError: true, text: expect.stringContaining('only 2,500 lines') })
  expect(texts[3]).toMatch(/^1\tx{50000}\n\[Line 1 is cut here.*offset 2\.\]$/)
  expect(texts[4]).toBe('(The file is empty.)')
})

test('an image is shown, and one that a model would refuse is not recorded', async () => {
  const { request, results } = await told(
    {
      'a.png': png(40, 30),
      'big.png': png(9000, 30),
      'torn.png': png(1, 1).subarray(0, 10),
      blob: Buffer.of(1, 0, 2),
    },
    ...['a.png', 'big.png', 'torn.png', 'blob'].map((path) => call('read_file', { path })),
  )
  const source = { type: 'base64', media_type: 'image/png', data: png(40, 30).toString('base64') }
  expect(request.body.messages.at(-1).content[0].content).toContainEqual({ type: 'image', source })
  expect(results.slice(1)).toMatchObject([
    { isError: true, text: expect.stringContaining('9000×30') },
    { isError: true, text: expect.stringContaining('damaged') },
    { isError: true, text: expect.stringContaining('binary file of 3 B') },
  ])
})

test.each([
  ['image/gif', '474946383961 2c01 c800'],
  ['image/jpeg', 'ffd8 ffe000040000 ffc400040000 ffc2001108 00c8 012c'],
  ['image/webp', '52494646 00000000 57454250 56503858 0a000000 00000000 2b0100 c70000'],
  ['image/webp', '52494646 00000000 57454250 56503820 00000000 000000 9d012a 2c01 c800'],
  ['image/webp', '52494646 00000000 57454250 5650384c 00000000 2f 2bc13100 0000000000'],
])('the size of an %s is read from its header', (type, hex) => {
  expect(inspectImage(Buffer.from(hex.replaceAll(' ', ''), 'hex'), 'x')).toEqual({
    type,
    width: 300,
    height: 200,
  })
})

test('a write to an ignored file says that it stays in the branch', async () => {
  const { app, branch, texts } = await told(
    { '.gitignore': '.env\n', '.env': 'A=1\n' },
    call('edit_file', { path: '.env', old_string: '1', new_string: '2' }),
    call('write_file', { path: 'new.txt', content: 'new' }),
    call('bash', { command: 'cat .env' }),
  )
  expect(texts).toEqual([expect.stringContaining('will not be merged'), 'Wrote new.txt.', 'A=2\n'])
  expect(Object.keys(app.filesAt(branch.id))).toEqual(['.gitignore', 'new.txt'])
})

test('a search with too many results says so', async () => {
  const { texts } = await told(
    { 'src/long.ts': numbered(600) },
    call('grep', { pattern: '(?i)LINE' }),
    call('glob', { pattern: '*.ts' }),
  )
  expect(texts[0]).toMatch(/^src\/long.ts:1: line 1\n.*line 500\n\[Only the first 500 are shown/s)
  expect(texts[1]).toContain('use **/*.ts')
})

test('a long output is capped for the model, which can read and search the whole of it', async () => {
  const more = ({ toolResults: [{ text }] }) => {
    const [path] = /output:\w+/.exec(text)
    return [
      call('read_file', { path, offset: 25_000, limit: 1 }),
      call('grep', { path, pattern: '^31337$' }),
      call('read_file', { path: 'output:000000000000' }),
    ]
  }
  const app = await harness({
    respond: scripted({ '': [call('bash', { command: 'seq 50000; exit 4' }), more, 'Done.'] }),
  })
  const branch = await app.run('Go.')
  const [capped] = app.model.requests[1].toolResults
  expect(capped.text).toMatch(/^1\n2\n.*All 50,000 lines are kept.*\n50000\n\n\[exit 4\]$/s)
  expect(capped.text.length).toBeLessThan(51_000)
  const [page, hits, unknown] = app.model.requests[2].toolResults.slice(-3)
  expect(page.text).toMatch(/^25000\t25000\n/)
  expect(hits.text).toMatch(/:31337: 31337$/)
  expect(unknown.isError).toBe(true)
  const { detail } = app.log(branch.id).find((step) => step.detail.tool === 'bash')
  expect(Buffer.from(app.kernel.store.objects.read(detail.output)).toString().split('\n')).toHaveLength(
    50_001,
  )
})

test('a timeout and a file left out are told to the model and named on the step', async () => {
  const { app, branch, results } = await told(
    {},
    call('bash', { command: 'sleep 600', timeout: 0.05 }),
    call('bash', { command: 'mkfifo pipe' }),
  )
  expect(results[0]).toMatchObject({ isError: true, text: expect.stringContaining('timed out after 0.05 s') })
  expect(results[1].text).toContain('pipe was left out')
  const steps = app.log(branch.id).filter(({ kind }) => kind === 'tool')
  expect(steps.map(({ detail }) => detail)).toMatchObject([
    { badge: 'timed out' },
    { notices: [{ code: 'special-file', path: 'pipe' }] },
  ])
})

test('a pasted image goes by its real type, and one that a model would refuse starts nothing', async () => {
  const app = await harness({ respond: () => 'Seen.' })
  const paste = (bytes) =>
    app.run('Look', { images: [{ mediaType: 'image/jpeg', base64: bytes.toString('base64') }] })
  await expect(paste(Buffer.from('words'))).rejects.toMatchObject({ code: 'invalid-image' })
  await expect(paste(Buffer.from('ffd8ffe0', 'hex'))).rejects.toMatchObject({ code: 'invalid-image' })
  await expect(paste(png(1200, 9000))).rejects.toMatchObject({ code: 'image-too-large' })
  expect((await paste(png(2880, 1800))).result.summary).toBe('Seen.')
  expect(app.model.requests).toHaveLength(1)
})

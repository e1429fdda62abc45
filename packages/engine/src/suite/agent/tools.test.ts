import { once } from 'node:events'
import { createServer } from 'node:http'
import { call, scripted } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const files = { 'src/a.ts': 'one\nconst Total = sum(items)\nthree\nfour\nfive\ntotal\n', 'b.md': 'total\n' }

async function answersTo(calls, others = {}, options = {}) {
  const h = await harness({ files, respond: scripted({ start: [...calls, 'Done.'], ...others }) })
  const root = await h.run('start', { options })
  const steps = h.log(root.id).filter(({ kind }) => kind === 'tool')
  return { steps, texts: steps.map(({ id }) => h.kernel.history.at(id).content().blocks[0].content[0].text) }
}

test('grep takes a glob, context, case and files-only, and an unknown argument is an error', async () => {
  const grep = (more) => call('grep', { pattern: 'total', ...more })
  const { texts } = await answersTo([
    grep({ glob: '*.ts' }),
    grep({ glob: 'src/**', ignore_case: true, context: 1 }),
    grep({ files_only: true, ignore_case: true }),
    grep({ '-i': true }),
    call('fork', { tasks: [{ prompt: 'x', model: 'y' }] }),
  ])
  expect(texts).toEqual([
    'src/a.ts:6: total',
    'src/a.ts-1- one\nsrc/a.ts:2: const Total = sum(items)\nsrc/a.ts-3- three\nsrc/a.ts-5- five\nsrc/a.ts:6: total',
    'b.md\nsrc/a.ts',
    expect.stringMatching(/no argument "-i".*ignore_case/),
    expect.stringContaining('no argument "tasks.0.model"'),
  ])
})

test('a read has line numbers, a write says what it replaced, and a missed edit shows the nearest match', async () => {
  const todos = [
    { content: 'Read', status: 'completed' },
    { content: 'Write', status: 'in_progress' },
  ]
  const { texts, steps } = await answersTo([
    call('read_file', { path: 'src/a.ts', offset: 5 }),
    call('write_file', { path: 'b.md', content: 'x' }),
    call('write_file', { path: 'c.md', content: 'x' }),
    call('edit_file', { path: 'src/a.ts', old_string: 'const total = sum(item)\nthree', new_string: 'x' }),
    call('todo_write', { todos }),
  ])
  expect(texts.slice(0, 3)).toEqual([
    '5\tfive\n6\ttotal\n',
    'Wrote b.md, and replaced the file that was there.',
    'Wrote c.md.',
  ])
  expect(texts[3]).toContain('2\tconst Total = sum(items)\n3\tthree')
  expect(steps[4]).toMatchObject({ name: 'Write', detail: { todos, badge: '1 of 2' } })
})

test("children's results name their files, and a conflict shows its hunks", async () => {
  const write = (content) => [call('write_file', { path: 'b.md', content }), 'Done.']
  const { texts } = await answersTo(
    [
      call('fork', { tasks: [{ prompt: 'go left' }, { prompt: 'go right' }] }),
      call('merge', { branches: ['1.1', '1.2'] }),
    ],
    { 'go left': write('west\n'), 'go right': write('east\n') },
  )
  expect(JSON.parse(texts[0]).map((child) => child.files)).toEqual([['modified b.md'], ['modified b.md']])
  expect(texts[1]).toContain('b.md, line 1:\n--- before\ntotal\n--- 1.1\nwest\n--- 1.2\neast\n')
})

test('a page is fetched as text, and only where the network rules allow it', async () => {
  const asked = []
  const server = createServer(({ url }, response) => {
    asked.push(url)
    if (url === '/old') return response.writeHead(302, { location: '/page' }).end()
    response.writeHead(url === '/page' ? 200 : 404, { 'content-type': 'text/html' })
    response.end('<script>hidden()</script><h1>Tides</h1><a href="/more">More</a>')
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const site = `http://127.0.0.1:${server.address().port}`
  const get = (url) => call('web_fetch', { url })

  const closed = await answersTo([get(`${site}/page`)])
  expect([closed.texts[0], asked]).toEqual([expect.stringMatching(/was refused.*use view_page/), []])

  const open = await answersTo(
    [get(`${site}/old`), get(`${site}/gone`), get('no address')],
    {},
    { network: true },
  )
  expect(open.texts[0]).toBe(`${site}/page (200)\n\nTides\n\nMore [${site}/more]`)
  expect(open.steps.map(({ detail }) => detail.failed)).toEqual([undefined, true, true])
})

test('grep keeps its options where files are hidden', async () => {
  const { texts } = await answersTo(
    [call('grep', { pattern: 'TOTAL', ignore_case: true, files_only: true })],
    {},
    { hide: ['b.md'] },
  )
  expect(texts).toEqual(['src/a.ts'])
})

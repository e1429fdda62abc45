import { viewBranches } from '@anabranch/graph'
import { call, readFiles, scripted, think } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { graphOf, importLogs } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'

const FILES = {
  'a.txt': 'one\n',
  'run.sh': { content: 'true\n', executable: true },
  'latin.txt': new Uint8Array([0xe9]),
}
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

/** prompt, reply, the command's result, the read's result, reply */
async function startWork(request = {}) {
  const batch = [
    think('Plan.'),
    call('bash', { command: 'echo ran >> log.txt; echo real' }),
    call('read_file', { path: 'a.txt' }),
  ]
  const h = await harness({ files: FILES, respond: scripted({ Work: [batch] }, () => 'Done.') })
  const root = await h.run('Work', request)
  return { h, root, steps: h.log(root.id), lastRequest: () => h.model.requests.at(-1) }
}

test('editing the first prompt starts a new root on the starting files, and keeps its images', async () => {
  const { h, root, steps, lastRequest } = await startWork({
    images: [{ mediaType: 'image/png', base64: PIXEL }],
  })
  const fork = await h.rest(await h.engine.edits.rewriteStep(steps[0].id, { text: 'Rest' }))

  expect(fork).toMatchObject({ run: root.run, number: '2', forkedFrom: null, result: { verdict: 'done' } })
  expect(lastRequest().body.messages).toMatchObject([
    { content: [{ type: 'text' }, { type: 'image' }, { text: 'Rest' }] },
  ])
  expect(h.filesAt(fork.id)['log.txt']).toBeUndefined()
  expect(h.log(root.id)).toEqual(steps)
})

test('editing a later prompt forks from just before it', async () => {
  const { h, root, steps, lastRequest } = await startWork()
  await h.send(root.id, 'Use tabs')
  const fork = await h.rest(
    await h.engine.edits.rewriteStep(h.log(root.id).at(-2).id, { text: 'Use spaces' }),
  )

  expect(fork).toMatchObject({ number: '1.1', forkedFrom: steps.at(-1).id })
  expect(lastRequest().prompts.map(({ text }) => text)).toEqual(['Work', 'Use spaces'])
})

test('an edited result takes the place of the real one, whose call does not run again', async () => {
  const { h, steps, lastRequest } = await startWork()
  const fork = await h.rest(await h.engine.edits.rewriteStep(steps[2].id, { text: 'pretend' }))

  expect(lastRequest().toolResults.map(({ text }) => text)).toEqual([
    'pretend',
    expect.stringContaining('one'),
  ])
  expect(h.filesAt(fork.id)['log.txt']).toBe('ran\n')
})

test('a hand edit becomes a step that tells the agent, and touches neither parent nor project', async () => {
  const { h, root, steps, lastRequest } = await startWork()
  const files = [
    { path: 'run.sh', text: 'echo "</edit>"\n' },
    { path: 'a.txt', text: null },
    { path: 'docs/new.md', text: '# New\n' },
  ]
  const fork = await h.rest(await h.engine.edits.forkWithEdit(steps[1].id, { files, prompt: 'Carry on' }))

  const own = h.log(fork.id).slice(2)
  expect(own.map(({ kind }) => kind)).toEqual(['tool', 'tool', 'edit', 'prompt', 'reply'])
  expect(own[2].detail.changes).toEqual({ files: 3, added: 2, removed: 2 })
  expect(Object.keys(h.filesAt(fork.id))).toEqual(['docs/new.md', 'latin.txt', 'run.sh'])
  const note = lastRequest().body.messages.at(-1).content.at(-2).text
  expect(note).toMatch(/^<edit>\n.*- a\.txt \(removed\).*\+# New.*<\/edit>$/s)
  expect(note.match(/<\/edit>/g)).toHaveLength(1)
  expect(note).not.toContain('old mode')
  expect(h.log(root.id)).toEqual(steps)
  expect(readFiles(h.project)['a.txt']).toBe('one\n')
})

test('retrying an edited fork repeats the edit', async () => {
  const { h, root, steps, lastRequest } = await startWork()
  const edited = await h.rest(
    await h.engine.edits.forkWithEdit(root.id, { files: [{ path: 'a.txt', text: 'mine\n' }] }),
  )
  expect(h.filesAt((await h.rest(await h.kernel.control.retryBranch(edited.id))).id)['a.txt']).toBe('mine\n')

  const rewritten = await h.rest(await h.engine.edits.rewriteStep(steps[2].id, { text: 'pretend' }))
  await h.rest(await h.kernel.control.retryBranch(rewritten.id))
  expect(lastRequest().toolResults[0].text).toBe('pretend')
})

test('an edit that makes no sense is refused, and leaves no branch', async () => {
  const { h, root, steps } = await startWork()
  const edit = (path, text) => () => h.engine.edits.forkWithEdit(root.id, { files: [{ path, text }] })
  const rewrite = (index, text) => () => h.engine.edits.rewriteStep(steps[index].id, { text })
  const attempts = {
    'not-editable': rewrite(1, 'Other words'),
    'empty-prompt': rewrite(0, ' '),
    'empty-result': rewrite(2, '\n'),
    'nothing-changed': edit('a.txt', 'one\n'),
    'outside-project': edit('../beside.txt', 'x'),
    'unknown-path': edit('missing.txt', null),
    'not-text': edit('latin.txt', 'x'),
  }
  for (const [code, attempt] of Object.entries(attempts))
    await expect(attempt()).rejects.toMatchObject({ code })
  expect(viewBranches(h.kernel, root.run)).toHaveLength(1)
})

test('a new or uploaded file replaces nothing unless it may', async () => {
  const files = {
    ...FILES,
    '.gitignore': '.env\n',
    '.env': 'KEY=1\n',
    'docs/guide.md': 'Guide\n',
    manual: { symlink: 'docs' },
    link: { symlink: 'a.txt' },
    dangling: { symlink: 'nowhere.txt' },
  }
  const h = await harness({ files, respond: () => 'Done.' })
  const root = await h.run('Look')
  const create = (paths, replace) =>
    h.engine.edits.forkWithEdit(root.id, { files: paths.map((path) => ({ path, text: 'new\n' })), replace })
  const upload = (paths, replace) =>
    h.engine.edits.addFiles(root.id, { files: paths.map((path) => ({ path, base64: 'bmV3Cg==' })), replace })
  const taken = {
    'a.txt': 'a.txt exists already.',
    './docs/../a.txt': 'exists already.',
    'manual/guide.md': 'exists already.',
    '.env': 'as an ignored file.',
    docs: 'docs is a folder.',
    link: 'link is a link to a.txt.',
    dangling: 'dangling is a link to nowhere.txt.',
    './free.txt': 'is given twice.',
  }
  for (const [path, reason] of Object.entries(taken))
    for (const write of [create, upload])
      await expect(write(['free.txt', path], false)).rejects.toMatchObject({
        code: 'file-exists',
        message: expect.stringContaining(reason),
      })
  expect(viewBranches(h.kernel, root.run)).toMatchObject([{ head: root.head }])
  const head = h.kernel.store.steps.get(root.head)
  expect(await h.engine.inspect.statAt(head, './link')).toEqual({
    path: 'a.txt',
    kind: 'tracked',
    isLink: true,
  })
  await expect(create(['./latin.txt'])).rejects.toMatchObject({ code: 'not-text' })

  expect(h.filesAt((await h.rest(await create(['manual/new.md'], false))).id)['docs/new.md']).toBe('new\n')
  await upload(['a.txt'])
  expect(h.filesAt(root.id)['a.txt']).toBe('new\n')
})

test("a fork from an edited step of an imported log gets the folder's files", async () => {
  const h = await harness({ files: { 'a.txt': 'one\n' }, respond: () => 'Done.' })
  const chat = [
    { role: 'user', content: 'Read it' },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'toolu_1', name: 'Read', input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'old' }] },
  ]
  const { runs } = await importLogs(h, { 'chat.json': JSON.stringify(chat) })
  const [prompt, , result] = graphOf(h, runs[0].id).steps
  for (const { id } of [prompt, result]) {
    const fork = await h.rest(await h.engine.edits.rewriteStep(id, { text: 'Other words' }))
    const retry = await h.rest(await h.kernel.control.retryBranch(fork.id))
    for (const branch of [fork, retry]) expect(h.filesAt(branch.id)).toEqual({ 'a.txt': 'one\n' })
    expect(h.model.requests.at(-1).text).toContain('Other words')
  }
})

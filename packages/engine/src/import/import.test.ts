import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { call as callTool, readFiles, scripted, writeFiles } from '@anabranch/testkit'
import {
  call,
  claudeCodeLog,
  codexLog,
  jsonl,
  PNG,
  piLog,
  text,
  writeLogs,
} from '@anabranch/transcripts/fixtures'
import { describe, expect, test, vi } from 'vitest'
import { archiveOf, contentsOf, graphOf, importArchive, importLogs } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'
import { BATCH_ITEMS } from './messages.ts'

const files = { 'tide.ts': 'high\n', '.gitignore': '.env\n', '.env': 'PORT=1\n' }
const respond = () => 'Done.'

const claude = claudeCodeLog('s1')
const agent = claudeCodeLog('s1', { isSidechain: true, agentId: 'g' })
const session = [
  claude.user('u1', null, [text('Ask'), { type: 'image', source: { type: 'base64', data: PNG } }]),
  claude.reply('a1', 'u1', { type: 'thinking', thinking: 'Foreign', signature: 'x' }, 'm1'),
  claude.reply('a2', 'a1', call('t1'), 'm1', 7),
  claude.reply('a3', 'a2', call('t2', 'Task', { prompt: 'Look', description: 'Explore' }), 'm1', 9),
  claude.result('r1', 'a2', 't1', ''),
  claude.result('r2', 'a3', 't2', 'Seen'),
  claude.reply('a4', 'r2', 'Answer'),
  claude.user('u2', 'a4', 'Left'),
  claude.reply('a5', 'u2', call('t1')),
  claude.user('u3', 'a4', 'Right'),
  claude.entry('system', 'b', null, { subtype: 'compact_boundary', logicalParentUuid: 'u3' }),
  claude.user('s', 'b', 'So far', { isCompactSummary: true }),
  claude.reply('a6', 's', 'On'),
]
const subagent = [agent.user('g1', null, 'Look'), agent.reply('g2', 'g1', 'Seen')]

const pi = piLog()
const piSession = [
  pi.header('p'),
  pi.user('1', null, 'Ask pi'),
  pi.reply('2', '1', [pi.call('a|1'), pi.call('a|1')], 'aborted'),
  pi.result('3', '2', 'unknown', 'stale'),
  pi.reply('4', '3', [pi.call('b')]),
]

const codex = codexLog()
const rollout = [
  codex.meta('c'),
  codex.reply('Unasked'),
  codex.call('c1'),
  codex.user('Wait'),
  codex.output('c1', ' '),
]

test('a log becomes a run, with rewinds and subagents as branches and its usage kept apart', async () => {
  const app = await harness({ respond, files })
  const report = await importLogs(app, { 's1.jsonl': session, 's1/subagents/agent-g.jsonl': subagent })
  const { run, branches, steps } = graphOf(app, report.runs[0].id)
  expect(report.added).toEqual([{ run: run.id, isNew: true, steps: 12, branches: 3 }])
  expect(branches.map(({ number, label, status }) => `${number} ${label} ${status}`)).toEqual([
    '1 Ask stopped',
    '1.1 Right ended',
    '1.2 Explore ended',
  ])
  expect(app.log(branches[1].id).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'prompt Ask',
    'reply Call Read, Task',
    'tool Read tide.ts',
    'tool Task Explore',
    'reply Answer',
    'prompt Right',
    'summary Summary',
    'reply On',
  ])
  expect(steps.every((step) => step.detail.imported)).toBe(true)
  expect(steps[0].detail.notices[0].message).toContain('holds no files')
  expect(run).toMatchObject({ title: 'Ask', project: app.project, costUsd: 0, usage: { output: 0 } })
  expect(run.importedSpend.usage).toEqual({ input: 50, output: 29, cacheRead: 500, cacheWrite: 0 })
  expect(run.importedSpend.costUsd).toBeCloseTo((50 * 3 + 29 * 15 + 500 * 0.3) / 1e6, 9)
})

describe('forking an imported step', () => {
  test('gives a valid request from every step, with and without an instruction', async () => {
    const app = await harness({ respond })
    const { runs } = await importLogs(app, { 's1.jsonl': session, 'p.jsonl': piSession, 'c.jsonl': rollout })
    const steps = runs.flatMap((run) => graphOf(app, run.id).steps)
    expect(steps).toHaveLength(20)
    for (const step of steps) {
      const forks = await app.fork(step.id, step.detail.final ? ['Go on'] : ['Go on', undefined])
      for (const fork of forks) expect(fork.result).toMatchObject({ verdict: 'done' })
    }
    expect(JSON.stringify(app.model.requests.map((request) => request.body.messages))).not.toContain(
      'Foreign',
    )
  })

  test("starts from the folder as it is now, and never runs the log's open call", async () => {
    const turns = [callTool('bash', { command: 'cat tide.ts .env; echo low > new.ts' }), 'Done.']
    const app = await harness({ respond: scripted({ '': turns }), files })
    const { runs } = await importLogs(app, { 'p.jsonl': piSession })
    writeFiles(app.project, { 'tide.ts': 'higher\n', 'AGENTS.md': 'Mind the tide.' })
    const [fork] = await app.fork(graphOf(app, runs[0].id).branches[0].id, ['Go on'], {
      options: { autoApprove: true },
    })

    expect(app.model.requests.at(-1).toolResults.at(-1).text).toContain('higher\nPORT=1')
    expect(app.model.requests[0].system).toContain('Mind the tide.')
    expect(Object.keys(app.filesAt(fork.id))).toEqual(['.gitignore', 'AGENTS.md', 'new.ts', 'tide.ts'])
    expect(fork.changes).toMatchObject({ files: 1 })
  })

  test('gives forks that merge and apply cleanly, here and from an archive', async () => {
    const edit = (from, to) => [
      callTool('edit_file', { path: 'tide.ts', old_string: from, new_string: to }),
      'Done.',
    ]
    const setUp = {
      respond: scripted({ First: edit('a', 'A'), Second: edit('e', 'E') }),
      files: { 'tide.ts': 'a\nb\nc\nd\ne\n' },
    }
    const [app, elsewhere] = [await harness(setUp), await harness(setUp)]
    const { runs } = await importLogs(app, { 'p.jsonl': piSession })
    const [first, second] = await app.fork(graphOf(app, runs[0].id).branches[0].id, ['First', 'Second'])
    expect(await app.engine.merges.start(first.id, { sources: [second.id] })).toMatchObject({
      state: 'landed',
    })
    await importArchive(elsewhere, await archiveOf(app, first.run))
    for (const { engine, project } of [app, elsewhere]) {
      await engine.apply.apply(first.id)
      expect(readFiles(project)).toEqual({ 'tide.ts': 'A\nb\nc\nd\nE\n' })
    }
  })
})

describe('importing again', () => {
  const shapeOf = (app, run) => {
    const graph = graphOf(app, run)
    const logs = graph.branches.map((branch) => app.log(branch.id).map(({ id, name }) => `${id} ${name}`))
    return { logs, usage: graph.run.importedSpend?.usage }
  }

  test('adds nothing when nothing is new, even when two imports start together', async () => {
    const app = await harness({ respond })
    const reports = await Promise.all([1, 2].map(() => importLogs(app, { 's1.jsonl': session })))
    expect(reports.map(({ added }) => added[0].steps).sort()).toEqual([0, 10])
    expect(app.kernel.store.runs.list()).toHaveLength(1)
  })

  test.each([
    ['Claude Code', session],
    [
      'Codex',
      [codex.meta('c'), codex.user('Ask'), codex.reply('Looking'), codex.call('c1'), codex.tokens(100, 100)],
    ],
  ])('after every line of a %s log ends as one import of it all does', async (_, lines) => {
    const [growing, whole] = [await harness({ respond }), await harness({ respond })]
    let run = null
    for (let count = 2; count <= lines.length; count++) {
      run = (await importLogs(growing, { 'log.jsonl': lines.slice(0, count) })).runs[0].id
    }
    const { runs } = await importLogs(whole, { 'log.jsonl': lines })
    expect(shapeOf(growing, run)).toEqual(shapeOf(whole, runs[0].id))
  })

  test('puts a session that was forked, or resumed at a compaction, in the same run', async () => {
    const app = await harness({ respond })
    const first = await importLogs(app, { 's1.jsonl': session })
    const other = claudeCodeLog('s2')
    const copy = (entries) => entries.map((entry) => ({ ...entry, sessionId: 's2' }))
    const forked = await importLogs(app, {
      's2.jsonl': [...copy(session.slice(0, 7)), other.user('f', 'a4', 'Fork')],
    })
    const resumed = await importLogs(app, {
      's3.jsonl': [...copy(session.slice(10)), other.user('g', 'a6', 'More')],
    })
    const run = first.runs[0].id
    expect([...forked.added, ...resumed.added]).toEqual([
      { run, isNew: false, steps: 1, branches: 1 },
      { run, isNew: false, steps: 1, branches: 0 },
    ])
    expect(resumed.runs[0].importedSpend).toEqual(first.runs[0].importedSpend)
  })

  test('leaves alone a branch that was continued here', async () => {
    const app = await harness({ respond })
    const { runs } = await importLogs(app, { 's1.jsonl': session.slice(0, 7) })
    const continued = await app.send(graphOf(app, runs[0].id).branches[0].id, 'Mine')
    await importLogs(app, { 's1.jsonl': session.slice(0, 8) })
    expect(graphOf(app, runs[0].id).branches).toMatchObject([{ head: continued.head }, { label: 'Left' }])
  })
})

describe('an import that does not finish', () => {
  const long = Array.from({ length: 4 * BATCH_ITEMS }, (_, i) =>
    (i % 2 ? claude.reply : claude.user)(`e${i}`, i ? `e${i - 1}` : null, `Words ${i}`),
  )

  /** Calls `act` when the import is about to write its third batch. */
  function midway(app, act) {
    const { objects } = app.kernel.store
    const write = objects.writePrepared
    let batches = 0
    vi.spyOn(objects, 'writePrepared').mockImplementation((batch) => {
      if (++batches === 3) act()
      write(batch)
    })
  }

  test.each([
    ['a new run', 0],
    ['a run that is there', 4],
  ])('is never seen, and leaves nothing in %s when the disk fills', async (_, imported) => {
    const app = await harness({ respond })
    if (imported) await importLogs(app, { 's1.jsonl': long.slice(0, imported) })
    const visible = () => app.kernel.store.runs.list().map((run) => graphOf(app, run.id).steps)
    const before = { contents: contentsOf(app), visible: visible() }
    let meanwhile = null
    midway(app, () => {
      meanwhile = visible()
      throw Object.assign(new Error('full'), { code: 'SQLITE_FULL' })
    })
    await expect(importLogs(app, { 's1.jsonl': long })).rejects.toThrow('full')
    expect({ contents: contentsOf(app), visible: meanwhile }).toEqual(before)
  })

  test('is taken back at the next start if the server ends, and can then be done again', async () => {
    const app = await harness({ respond })
    const before = contentsOf(app)
    let restarted = null
    midway(app, () => queueMicrotask(() => (restarted = app.restart())))
    await expect(importLogs(app, { 's1.jsonl': long })).rejects.toThrow()
    await restarted
    expect(contentsOf(app)).toEqual(before)
    expect((await importLogs(app, { 's1.jsonl': long })).added).toMatchObject([
      { steps: long.length, branches: 1 },
    ])
  })

  test('keeps an object that another run came to need meanwhile', async () => {
    const app = await harness({ respond })
    const stop = new AbortController()
    let shared = null
    midway(app, () =>
      queueMicrotask(() => {
        shared = app.kernel.store.objects.writeJson({ blocks: [text('Words 0')] })
        stop.abort()
      }),
    )
    await expect(importLogs(app, { 's1.jsonl': long }, {}, stop.signal)).rejects.toThrow()
    expect(contentsOf(app)).toMatchObject({ runs: [], objects: 1 })
    expect(app.kernel.store.objects.has(shared)).toBe(true)
  })
})

test('bad lines and refused files are reported beside what was imported, and nothing at all is an error', async () => {
  const app = await harness({ respond })
  const newer = { 'new.jsonl': [{ kind: 'header', version: 4 }] }
  const report = await importLogs(app, { ...newer, 's1.jsonl': [session[0], '{"torn'], 'notes.txt': 'Hello' })
  expect(report).toMatchObject({
    added: [{ steps: 1 }],
    problems: [{ file: 's1.jsonl', line: 2, code: 'malformed-line' }],
    refused: [{ file: 'new.jsonl', error: { code: 'newer-format' } }],
  })
  await expect(importLogs(app, newer)).rejects.toMatchObject({ code: 'newer-format' })
  await expect(importLogs(app, {})).rejects.toMatchObject({ code: 'no-logs' })
  await expect(importLogs(app, {}, { paths: [join(app.home, 'lost')] })).rejects.toMatchObject({
    code: 'no-such-file',
  })
})

test('uploads are imported together whatever their names, and then removed', async () => {
  const app = await harness({ respond })
  const send = async (name, lines) =>
    (await app.engine.imports.receiveUpload(name, new Blob([jsonl(lines)]).stream())).id
  const uploads = [await send('../../s1.jsonl', session), await send('../../s1.jsonl', subagent)]
  const { added } = await app.engine.imports.importUploads({ uploads, project: null })
  expect(added).toMatchObject([{ steps: 12, branches: 3 }])
  expect(readdirSync(join(app.home, 'transfer'))).toEqual([])
})

test("a project's logs are looked for under the caller's home", async () => {
  const app = await harness({ respond, files })
  const log = [codex.meta('c', { cwd: app.project }), codex.user('Found')]
  writeLogs(app.environment.shell.HOME, { '.codex/sessions/2026/03/01/rollout-c.jsonl': log })
  expect(await app.engine.imports.findLogs({ project: app.project })).toMatchObject([
    { format: 'codex', title: 'Found' },
  ])
})

// The log is written by hand here. The command's tests record the real programs.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, inflateRawSync } from 'node:zlib'
import { cutLog } from '@anabranch/agents'
import { tempFolder, until, writeFiles } from '@anabranch/testkit'
import { expect, it } from 'vitest'
import { archiveOf, graphOf, importArchive } from '../archive/transfer.fixture.ts'
import { harness } from '../engine.fixture.ts'

const SECRET = 'correct-horse-battery-staple-4711'

async function recordedSession() {
  const files = { '.gitignore': '.env\n', '.env': `PASSWORD=${SECRET}\n` }
  const app = await harness({ files, respond: () => 'Done.' })
  const { recordings } = app.engine
  const { id } = await recordings.start({ agent: 'claude-code', project: app.project, pid: process.pid })
  const file = join(tempFolder({ 'projects/p/s.jsonl': '' }), 'projects/p/s.jsonl')
  const hook = (hook_event_name, fields) =>
    recordings.handleHook(id, { hook_event_name, transcript_path: file, cwd: app.project, ...fields })
  let count = 0
  function write(type, fields) {
    const links = { parentUuid: count === 0 ? null : `u${count}`, uuid: `u${++count}` }
    appendFileSync(
      file,
      `${JSON.stringify({ type, ...links, timestamp: new Date().toISOString(), ...fields })}\n`,
    )
  }
  const reply = (block) =>
    write('assistant', { message: { id: `m${count}`, content: [block], stop_reason: 'end' } })
  const graph = () => graphOf(app, app.kernel.store.runs.list()[0].id)
  const stored = (test) => until(() => app.kernel.store.runs.list().length > 0 && test(graph()) && graph())
  return {
    app,
    write,
    stored,
    async ask(prompt) {
      await hook('UserPromptSubmit', { prompt })
      write('user', { message: { content: prompt } })
    },
    answer: (text) => reply({ type: 'text', text }),
    async use(name, input, content, changes = {}) {
      const call = `c${count}`
      reply({ type: 'tool_use', id: call, name, input })
      writeFiles(app.project, changes)
      await hook('PostToolUse', { tool_use_id: call })
      write('user', { message: { content: [{ type: 'tool_result', tool_use_id: call, content }] } })
    },
    end: () => recordings.end(id).then(graph),
  }
}

it.each([
  [
    'an ignored file that was read',
    ({ use, app }) => use('Read', { file_path: `${app.project}/.env` }, `1\tPASSWORD=${SECRET}`),
  ],
  [
    'ignored text that only the log has',
    ({ write }) => write('attachment', { attachment: { content: `PASSWORD=${SECRET}` } }),
  ],
  [
    'a key that only the log has',
    ({ write }) => write('attachment', { attachment: { content: `sk-ant-${SECRET}` } }),
  ],
])("keeps the agent's log in an archive up to %s", async (_, leak) => {
  const session = await recordedSession()
  await session.ask('First')
  session.answer('One.')
  await session.ask('Second')
  await leak(session)
  session.answer('Two.')
  const { run, steps } = await session.end()
  const archive = await archiveOf(session.app, run.id)
  const lines = gunzipSync(archive).toString().trim().split('\n').map(JSON.parse)
  const texts = lines.map(({ base64, encoding, ...line }) => {
    const bytes = Buffer.from(base64 ?? '', 'base64')
    return JSON.stringify(line) + (encoding === 'deflate' ? inflateRawSync(bytes) : bytes)
  })
  expect(texts.join('\n')).not.toContain(SECRET)

  const other = await harness({ files: {}, respond: () => 'Done.' })
  await importArchive(other, archive)
  const logAt = ({ kernel }, step) => cutLog(kernel.store.objects, kernel.history.at(step.id), 'claude-code')
  expect(logAt(other, steps[1]).entries).toEqual(logAt(session.app, steps[1]).entries)
  expect(logAt(session.app, steps.at(-1)).unlogged).toEqual([])
  expect(logAt(other, steps.at(-1)).unlogged.at(-1).record.id).toBe(steps.at(-1).id)
})

it('lands a merge after the turn, and goes on as a fork, since the terminal does not have it', async () => {
  const session = await recordedSession()
  const { app, stored } = session
  await session.ask('First')
  const [main] = (await stored(({ branches }) => branches[0].status === 'running')).branches
  await app.kernel.control.stopBranch(main.id)
  await session.use('Bash', { command: 'make' }, 'ok', { 'a.txt': 'a' })
  const { steps } = await stored(
    ({ steps, branches }) => steps.length === 3 && branches[0].status === 'running',
  )
  const edit = {
    draft: { kind: 'edit', name: 'Edit', content: { blocks: [{ type: 'text', text: 'Edited.' }] } },
  }
  const side = app.kernel.fileSteps.forkWithFileStep(app.kernel.store.steps.get(steps[2].id), {
    ...edit,
    label: 'side',
    summary: 'Edited.',
  })
  const merging = app.engine.merges.start(main.id, { sources: [side.step.branch] })
  session.answer('One.')
  await merging
  await session.ask('Second')
  session.answer('Two.')
  const { branches } = await session.end()
  const kinds = (branch) =>
    app
      .log(branch.id)
      .map(({ kind }) => kind)
      .join(' ')
  expect(kinds(main)).toBe('prompt reply tool reply merge')
  expect(kinds(branches.find(({ label }) => label === 'Second'))).toBe('prompt reply tool reply prompt reply')
})

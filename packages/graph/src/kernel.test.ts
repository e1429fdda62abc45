import { openCalls, replyDraft, textBlock } from '@anabranch/conversation'
import { environmentFrom, newRunId, textOf } from '@anabranch/core'
import { openStore } from '@anabranch/store'
import { removeTempFolders, tempFolder, until } from '@anabranch/testkit'
import { openWorkspace } from '@anabranch/workspace'
import { expect, onTestFinished, test } from 'vitest'
import { openKernel } from './index.ts'
import { createWriter } from './kernel/writer.ts'

/** A whole driver: it runs each prompt as a shell command, and replies with the output. */
const shellDriver = {
  admit: async ({ inherited }) => inherited,
  async run(branch, signal) {
    for (;;) {
      const [call] = openCalls(branch.head())
      if (call) {
        const approval = branch.approvalFor(call.input.command)
        if (approval) return { type: 'needs-approval', approval }
        const command = { command: call.input.command, timeoutMs: 60_000, signal }
        const { output, files } = await branch.exec(branch.head().record, command)
        branch.appendResult(call, { content: output, files })
      }
      await branch.checkpoint()
      const { record, content } = branch.head()
      if (record.detail.final) return { type: 'turn-ended' }
      const text = textOf(content().blocks)
      const use = { type: 'tool_use', id: `call${record.depth}`, name: 'sh', input: { command: text } }
      branch.append(replyDraft([record.kind === 'prompt' ? use : textBlock(text)]))
    }
  },
}

async function started(command, options = { autoApprove: true }, limits = {}) {
  const home = tempFolder()
  const project = tempFolder({ 'list.txt': 'one\ntwo\nthree\nfour\n' })
  const store = openStore(home)
  const workspace = await openWorkspace({ home, objects: store.objects, runner: 'directory', limits })
  const environment = environmentFrom({ PATH: process.env.PATH, HOME: tempFolder() }, project)
  const kernel = await openKernel({ store, workspace, driver: shellDriver, environment })
  onTestFinished(async () => {
    await kernel.close()
    await workspace.close()
    store.close()
    removeTempFolders()
  })
  const id = newRunId()
  const settings = { provider: 'openai', model: 'none', system: '', tools: [] }
  const start = (await workspace.begin(id, project)).files
  const instruction = { origin: 'person', text: command }
  const idle = (branch) => kernel.scheduler.settled(branch.id).then(() => store.branches.get(branch.id))
  const read = async (branch) => {
    const head = store.steps.get(store.branches.get(branch.id).head)
    return String(
      (await workspace.view({ run: id, project, branch: branch.id }, head).read('list.txt')).bytes,
    )
  }
  return {
    kernel,
    store,
    idle,
    read,
    root: kernel.launcher.createRun({ id, project, start, settings, instruction, options }),
  }
}

test('any driver gets forks, checks, merges and undo from the kernel', async () => {
  const { kernel, idle, read, root } = await started('head -1 list.txt')
  expect((await idle(root)).result).toMatchObject({ verdict: 'done', summary: 'one' })

  const edit = (from, to) => ({ prompt: `sed s/${from}/${to}/ list.txt > next && mv next list.txt` })
  const request = {
    variants: [edit('one', 'ONE'), edit('four', 'FOUR')],
    options: { check: 'grep ONE list.txt' },
  }
  const forks = await Promise.all((await kernel.control.forkStep(root.id, request)).map(idle))
  expect(forks.map(({ result }) => result.verdict)).toEqual(['done', 'failed'])
  expect(await read(root)).toBe('one\ntwo\nthree\nfour\n')

  const { computed } = await kernel.merger.planMerge(root.id, { sources: forks.map(({ id }) => id) })
  await kernel.merger.landIfClean(computed, null, {})
  expect(await read(root)).toBe('ONE\ntwo\nthree\nFOUR\n')
  await kernel.operations.undoOperation({ run: root.run })
  expect(await read(root)).toBe('one\ntwo\nthree\nfour\n')
})

test('any driver can wait for an approval, be stopped and be resumed', async () => {
  const { kernel, idle, root } = await started('echo allowed', {})
  expect(await idle(root)).toMatchObject({ status: 'waiting', approval: { command: 'echo allowed' } })
  expect(await kernel.control.stopBranch(root.id)).toMatchObject({ status: 'stopped', approval: null })
  await kernel.control.resumeBranch(root.id)
  kernel.control.answerApproval(root.id, { call: (await idle(root)).approval.call, decision: 'once' })
  expect((await idle(root)).result).toMatchObject({ verdict: 'done', summary: 'allowed' })
})

test('a transition that the state machine lacks is refused, and changes nothing', async () => {
  const { store, idle, root } = await started('true')
  await idle(root)
  expect(() => createWriter(store).transition(root.id, 'start')).toThrow('cannot start')
  expect((await idle(root)).status).toBe('ended')
})

test('a branch shows that its command waits for others, and then that it runs', async () => {
  const { kernel, idle, root } = await started('true', undefined, { commands: 1 })
  await idle(root)
  const shown = new Map()
  kernel.events.subscribe(undefined, (events) => {
    for (const { type, branch, activity } of events) if (type === 'activity') shown.set(branch, activity)
  })
  const busy = { prompt: 'while :; do :; done' }
  const forks = await kernel.control.forkStep(root.id, { variants: [busy, busy] })
  const waiting = await until(() => forks.find(({ id }) => shown.get(id)?.title.includes('other commands')))
  expect(shown.get(waiting.id).kind).toBe('queued')
  await kernel.control.stopBranch(forks.find((fork) => fork !== waiting).id)
  await until(() => shown.get(waiting.id)?.kind === 'tool')
  await kernel.control.stopBranch(waiting.id)
})

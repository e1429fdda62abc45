import { join } from 'node:path'
import { replyDraft } from '@anabranch/conversation'
import { type StepId, textOf } from '@anabranch/core'
import { type Harness, startHarness } from '@anabranch/engine/testing'
import { resolveBranch } from '@anabranch/graph'
import { STORE_FILE } from '@anabranch/store'
import { checkpointedBytes } from '@anabranch/store/testing'
import { timed } from '../harness/measure.ts'
import { type Contender, FORK_PROMPT, isReply, MODEL, nth, USAGE } from './contender.ts'

export interface Ours extends Contender {
  readonly harness: Harness
  head(): StepId
  fork(steps: number): Promise<number>
}

/** Steps are recorded as a branch's loop records them: synced, with their events, and a reply with its spend. */
export async function ours(): Promise<Ours> {
  const harness = await startHarness({ respond: () => 'Ready.', files: { 'notes.txt': 'Nothing yet.\n' } })
  const { id: branch, run } = await harness.run('Begin.', { options: { budgetUsd: 1e6, maxSteps: 1e6 } })
  const preamble = harness.log(branch).length
  const ids: StepId[] = []
  const spend = { run, branch, model: MODEL, usage: USAGE, costUsd: 0.0332, savedUsd: 0.34, imported: false }

  // Only for recording, which comes before any restart.
  const { append } = harness.kernel.drivers.openHandle({ id: branch, run })

  function recordPrompt(text: string): StepId {
    const content = { blocks: [{ type: 'text' as const, text }] }
    const draft = { kind: 'prompt' as const, name: text, content, detail: { origin: 'person' as const } }
    return append(draft).id
  }

  function recordReply(text: string): StepId {
    const { engine } = harness
    return engine.kernel.store.transaction(() => {
      const { id } = append(replyDraft([{ type: 'text', text }], { contextTokens: 91_540 }))
      engine.kernel.store.spend.add({ ...spend, step: id })
      return id
    })
  }

  async function fork(steps: number) {
    const { kernel } = harness
    const start = performance.now()
    const forks = await kernel.control.forkStep(nth(ids, steps - 1), { variants: [{ prompt: FORK_PROMPT }] })
    const ms = performance.now() - start
    await kernel.scheduler.stop(nth(forks, 0).id)
    return ms
  }

  return {
    name: 'Anabranch',
    harness,
    head: () => nth(ids, -1),
    record: (texts) =>
      timed(() => {
        for (const [index, text] of texts.entries())
          ids.push(isReply(index) ? recordReply(text) : recordPrompt(text))
      }),
    fork,
    async forkCold(steps) {
      await harness.engine.close()
      return (await timed(harness.restart)) + (await fork(steps))
    },
    async open() {
      await harness.restart()
      const { engine } = harness
      const start = performance.now()
      const { messages } = engine.runs.request(resolveBranch(engine.kernel, branch).head)
      const ms = performance.now() - start
      return { ms, texts: messages.slice(preamble).map(({ content }) => textOf(content)) }
    },
    async bytes() {
      // A search waits until every step is in its index.
      await harness.engine.search.find({ q: 'begin', limit: 1 })
      return checkpointedBytes(join(harness.home, STORE_FILE))
    },
    close: () => harness.close(),
  }
}

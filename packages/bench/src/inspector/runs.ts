import { setImmediate } from 'node:timers/promises'
import { replyDraft } from '@anabranch/conversation'
import { type BranchRecord, isActive } from '@anabranch/core'
import type { Engine } from '@anabranch/engine'
import { until } from '@anabranch/testkit'
import { EMPTY_TREE, editTree, storeFile } from '@anabranch/trees'

export const paragraph = (index: number) =>
  `Step ${index} moves the **price lookup** into \`pricesOf\`, so that a cart needs one query.\n\n- The cache stays as it is.\n- Totals round once, at the end.\n\n`

const codeLine = (index: number, factor: number) =>
  `export const price${index} = lookUp('item ${index}') * ${factor} // per unit\n`

export const code = (lines: number, factorOf = (_index: number) => 1) =>
  Array.from({ length: lines }, (_, index) => codeLine(index, factorOf(index))).join('')

export async function shortRun(engine: Engine): Promise<BranchRecord> {
  const { id } = await engine.runs.start({ prompt: 'Wait', project: null })
  await until(() => !isActive(engine.kernel.store.branches.get(id)))
  await engine.kernel.scheduler.settled(id)
  return engine.kernel.store.branches.get(id)
}

export async function runOfSteps(engine: Engine, steps: number): Promise<BranchRecord> {
  const branch = await shortRun(engine)
  for (let index = 2; index < steps; index += 2) {
    const call = {
      type: 'tool_use' as const,
      id: `call_${index}`,
      name: 'read_file',
      input: { path: `src/part${index}.ts` },
    }
    engine.kernel.drivers
      .openHandle(branch)
      .append(replyDraft([{ type: 'text', text: paragraph(index) }, call]))
    engine.kernel.drivers.openHandle(branch).appendResult(call, { content: code(30) })
    await setImmediate()
  }
  return branch
}

/** A run whose last step turns one file from the first version into the last. */
export async function runOfVersions(engine: Engine, ...versions: string[]): Promise<BranchRecord> {
  const { objects } = engine.kernel.store
  const branch = await shortRun(engine)
  for (const text of versions) {
    const tree = editTree(objects, EMPTY_TREE, [['prices.ts', storeFile(objects, Buffer.from(text))]])
    const content = { blocks: [{ type: 'text' as const, text: 'Edited.' }] }
    engine.kernel.drivers.openHandle(branch).append({
      kind: 'edit',
      name: 'Edit',
      content,
      files: { tree, layers: null },
    })
  }
  return engine.kernel.store.branches.get(branch.id)
}

/** Every fourth line changes, so the diff is a quarter longer than the file. */
export function runOfDiff(engine: Engine, lines: number): Promise<BranchRecord> {
  const length = lines * 0.8
  return runOfVersions(
    engine,
    code(length),
    code(length, (index) => (index % 4 === 0 ? 2 : 1)),
  )
}

export async function runOfReply(engine: Engine, text: string): Promise<BranchRecord> {
  const branch = await shortRun(engine)
  engine.kernel.drivers.openHandle(branch).append(replyDraft([{ type: 'text', text }]))
  return branch
}

export async function runOfOutput(engine: Engine, output: string): Promise<BranchRecord> {
  const branch = await shortRun(engine)
  const call = { type: 'tool_use' as const, id: 'call_1', name: 'bash', input: { command: 'flood' } }
  engine.kernel.drivers.openHandle(branch).append(replyDraft([call]))
  const detail = { output: engine.kernel.store.objects.write(Buffer.from(output)) }
  engine.kernel.drivers.openHandle(branch).appendResult(call, { content: output.slice(-2000), detail })
  return engine.kernel.store.branches.get(branch.id)
}

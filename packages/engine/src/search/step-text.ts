import { stripVTControlCharacters } from 'node:util'
import { AnabranchError, type StepContent, type StepRecord, textOf } from '@anabranch/core'
import type { StoreView } from '@anabranch/graph'
import { SEARCH_PARTS } from '@anabranch/store'
import { changedFiles } from '@anabranch/trees'

/** Indexing this much takes a few milliseconds. */
const PART_LENGTH = 64_000
/** A word or a phrase that is cut by the end of one part is whole in it all the same. */
const PART_OVERLAP = 200
/** A tool's result holds all of a command's output unless it is longer than this. */
const SURELY_WHOLE = 2000

const blocksOf = ({ objects }: StoreView, step: StepRecord) =>
  objects.readJson<StepContent>(step.content).blocks

function stringsIn(value: unknown): string[] {
  const values = [value]
  for (const each of values) {
    if (typeof each === 'object' && each !== null) for (const child of Object.values(each)) values.push(child)
  }
  return values.filter((each) => typeof each === 'string')
}

/** A call is found at its result, which is the step that the graph names after it. */
function inputOfCall(store: StoreView, tool: StepRecord, callId: string): string[] {
  let reply: StepRecord | undefined = tool
  while (reply?.kind === 'tool') reply = reply.parent ? store.steps.find(reply.parent) : undefined
  const blocks = reply ? blocksOf(store, reply) : []
  return blocks.flatMap((block) =>
    block.type === 'tool_use' && block.id === callId ? stringsIn(block.input) : [],
  )
}

async function recordedTexts(store: StoreView, step: StepRecord): Promise<string[]> {
  const blocks = blocksOf(store, step)
  const text = textOf(blocks)
  const inputs = blocks.flatMap((block) =>
    block.type === 'tool_result' ? inputOfCall(store, step, block.tool_use_id) : [],
  )
  const parent = step.parent && store.steps.find(step.parent)
  const changes = parent ? await changedFiles(store.objects, parent.tree, step.tree) : []
  const { output } = step.detail
  const whole = output && text.length > SURELY_WHOLE ? Buffer.from(store.objects.read(output)).toString() : ''
  return [
    ...inputs,
    text,
    ...changes.map(({ path }) => path),
    ...step.reads,
    whole.length > text.length ? whole : '',
  ]
}

/**
 * What a step can be found by, in parts: its text, its call, the files that it read or changed, and its
 * name. A step whose content is damaged can still be found by name, and opening it gives the error.
 */
export async function searchableParts(store: StoreView, step: StepRecord): Promise<(() => string)[]> {
  const texts = await recordedTexts(store, step).catch((error: unknown) => {
    if (error instanceof AnabranchError) return []
    throw error
  })
  const text = [...texts, step.name].filter(Boolean).join('\n')
  const count = Math.min(SEARCH_PARTS, Math.max(1, Math.ceil(text.length / PART_LENGTH)))
  return Array.from(
    { length: count },
    (_, part) => () =>
      stripVTControlCharacters(text.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH + PART_OVERLAP)),
  )
}

import type { Block, Environment, Frozen, StepContent, StepId, StepRecord } from '@anabranch/core'
import { SavedConnections } from '@anabranch/models'
import { KEY_REMOVED, looksSecret, withoutKeys } from '@anabranch/transcripts'
import { pace } from '@anabranch/workspace'
import type { Engine } from '../../engine.ts'
import { textBlock } from '../../record/append.ts'
import { callOf } from '../../record/calls.ts'
import { touchedIgnoredFile } from './ignored-files.ts'

/** Takes keys, and the text of ignored files, out of what is exported. The record itself stays as it is. */
export interface Secrets {
  /** Finds the steps that touched an ignored file. It comes before `fromContent`. */
  study(steps: readonly Pick<StepRecord, 'id' | 'kind' | 'detail'>[]): Promise<void>
  /** A copy of a JSON value. A string that `renamed` has is replaced whole. */
  fromValue<Value>(value: Value, renamed?: ReadonlyMap<string, string>): Value
  fromContent(step: StepRecord, content: Frozen<StepContent>): StepContent
  /** With `byShape`, anything that looks like a key goes too, and not only the user's own. */
  fromBytes(bytes: Uint8Array, byShape: boolean): Uint8Array
}

const IGNORED = '[The text of an ignored file was left out of this export.]'
const FILE_TEXT_FIELDS = ['content', 'old_string', 'new_string']
/** Hashes and signatures are not text, and changing them would only break them. */
const OPAQUE_FIELDS = new Set(['signature', 'hash', 'checksum'])
const MAX_SHAPE_SEARCH_BYTES = 16_000_000

function knownKeys(engine: Engine, caller: Environment | undefined): string[] {
  const saved = new SavedConnections(engine.home)
  const environments = [engine.environment, ...engine.environments.values(), ...(caller ? [caller] : [])]
  const keys = (['anthropic', 'openai'] as const).flatMap((protocol) => [
    saved.get(protocol)?.apiKey ?? '',
    ...environments.map((environment) => environment[protocol].apiKey ?? ''),
  ])
  return [...new Set(keys)].filter(looksSecret).sort((a, b) => b.length - a.length)
}

export function secretsOf(engine: Engine, caller?: Environment): Secrets {
  const keys = knownKeys(engine, caller)
  const ignoredResults = new Set<StepId>()
  const ignoredCalls = new Set<string>()

  async function study(steps: readonly Pick<StepRecord, 'id' | 'kind' | 'detail'>[]) {
    for (const { id, kind, detail } of steps) {
      await pace()
      if (kind !== 'tool' || detail.imported || !touchedIgnoredFile(engine, engine.store.steps.get(id)))
        continue
      ignoredResults.add(id)
      const call = callOf(engine.history.at(id))
      if (call) ignoredCalls.add(`${call.id} ${call.input.path}`)
    }
  }

  function fromBytes(given: Uint8Array, byShape: boolean): Uint8Array {
    const bytes = Buffer.from(given.buffer, given.byteOffset, given.length)
    const held = keys.filter((key) => bytes.includes(key))
    const searchShapes = byShape && bytes.length <= MAX_SHAPE_SEARCH_BYTES
    if (held.length === 0 && !searchShapes) return given
    // Latin-1 gives every other byte back as it was.
    const text = bytes.toString('latin1')
    const clean = searchShapes
      ? withoutKeys(text, held)
      : held.reduce((rest, key) => rest.replaceAll(key, KEY_REMOVED), text)
    return Buffer.from(clean, 'latin1')
  }

  function fromValue<Value>(value: Value, renamed?: ReadonlyMap<string, string>): Value {
    const clean = (field: string, item: unknown) => {
      if (typeof item !== 'string') return item
      // A conflict may have been resolved with a whole file.
      if (field === 'base64')
        return Buffer.from(fromBytes(Buffer.from(item, 'base64'), false)).toString('base64')
      return renamed?.get(item) ?? (OPAQUE_FIELDS.has(field) ? item : withoutKeys(item, keys))
    }
    return JSON.parse(JSON.stringify(value, clean))
  }

  function withoutIgnored(step: StepRecord, block: Block): Block {
    if (block.type === 'tool_result' && ignoredResults.has(step.id))
      return { ...block, content: [textBlock(IGNORED)] }
    if (block.type !== 'tool_use' || typeof block.input.path !== 'string') return block
    if (!ignoredCalls.has(`${block.id} ${block.input.path}`)) return block
    const texts = FILE_TEXT_FIELDS.filter((field) => field in block.input).map((field) => [field, IGNORED])
    return { ...block, input: { ...block.input, ...Object.fromEntries(texts) } }
  }

  return {
    study,
    fromValue,
    fromContent(step, content) {
      const clean = fromValue(content as StepContent)
      return { ...clean, blocks: clean.blocks.map((block) => withoutIgnored(step, block)) }
    },
    fromBytes,
  }
}

import { imagesIn, textBlock } from '@anabranch/conversation'
import type {
  Block,
  Environment,
  Frozen,
  Hash,
  HeldBack,
  IgnoredRequest,
  ObjectStore,
  RunRecord,
  Settings,
  StepContent,
  StepRecord,
} from '@anabranch/core'
import { SavedConnections } from '@anabranch/models'
import { KEY_REMOVED, looksSecret, withoutKeys } from '@anabranch/transcripts'
import { FILE_TEXT_FIELDS } from '../privacy/conversation.ts'
import { MAX_SEARCH_BYTES } from '../privacy/private-files.ts'
import { losslessEncoding } from '../privacy/private-text.ts'
import type { ExportsDeps } from './downloads.ts'

/** Takes keys, ignored files and their text out of what is exported. The record itself stays as it is. */
export interface Secrets {
  /** The store's objects, and the trees that `fromTree` makes. */
  readonly objects: ObjectStore
  fromTree(tree: Hash): Promise<Hash>
  /** A copy of a JSON value. `rename` gives the new hash of an object that was changed. */
  fromValue<Value>(value: Value, rename?: (hash: string) => Hash | undefined): Value
  fromContent(step: StepRecord, content: Frozen<StepContent>): StepContent
  /** Whether a JSON value of any shape has nothing to take out. */
  isPublic(value: unknown): boolean
  fromSettings(bytes: Uint8Array): Uint8Array
  /** With `byShape`, anything that looks like a key goes too, and not only the user's own. */
  fromBytes(bytes: Uint8Array, byShape: boolean): Uint8Array
  /** The ignored files that have been taken out so far, whole or in part. */
  heldBack(): HeldBack[]
}

const IGNORED = '[The text of an ignored file was left out of this export.]'
/** Hashes, signatures and images are not text, and changing them would only break them. */
const OPAQUE_FIELDS = new Set(['signature', 'hash', 'checksum', 'data'])
/** The record's own ids and words. An ignored file may hold them too, but they did not come from it. */
const STRUCTURAL_FIELDS = new Set(
  `type kind role status state verdict origin by code tool provider model effort knowledge media_type number id run
  branch step parent base merged head forkedFrom target side prefer call inFlight tool_use_id fingerprint`.split(
    /\s+/,
  ),
)
/** A model chooses the fields of these, and so their names mean nothing. */
const FREE_FIELDS = new Set(['input', 'output'])
const HASH = /^[0-9a-f]{64}$/

function knownKeys(deps: ExportsDeps, caller: Environment | undefined): string[] {
  const saved = new SavedConnections(deps.store.home)
  const environments = [...deps.environments.all(), ...(caller ? [caller] : [])]
  const keys = (['anthropic', 'openai'] as const).flatMap((protocol) => [
    saved.get(protocol)?.apiKey ?? '',
    ...environments.map((environment) => environment[protocol].apiKey ?? ''),
  ])
  keys.push(...environments.flatMap(({ variables = {} }) => Object.values(variables)))
  return [...new Set(keys)].filter(looksSecret).sort((a, b) => b.length - a.length)
}

const mapObject = (value: object, map: (field: string, item: unknown) => [string, unknown]) =>
  Object.fromEntries(Object.entries(value).map(([field, item]) => map(field, item)))

export async function secretsOf(
  deps: ExportsDeps,
  run: RunRecord,
  request: IgnoredRequest,
): Promise<Secrets> {
  const keys = knownKeys(deps, request.environment)
  const { objects, text, redactMessage, originalOf, direct, treeOf, removed } =
    await deps.privacy.publicViewOf(run, request)
  const ignoredResults = new Map(direct.map(({ step, path }) => [step, path]))
  const ignoredCalls = new Set(
    direct.map(({ call }) => `${call.id} ${call.input.path ?? call.input.file_path}`),
  )
  const leftOut = new Set<string>()
  const fromText = (given: string) => redactMessage(withoutKeys(given, keys))

  function fromBytes(given: Uint8Array, byShape: boolean): Uint8Array {
    const bytes = Buffer.from(given.buffer, given.byteOffset, given.length)
    const held = keys.filter((key) => bytes.includes(key))
    const isSearched = bytes.length <= MAX_SEARCH_BYTES && (byShape || !text.isEmpty())
    if (held.length === 0 && !isSearched) return given
    const encoding = losslessEncoding(bytes)
    const whole = bytes.toString(encoding)
    const keyless =
      isSearched && byShape
        ? withoutKeys(whole, held)
        : held.reduce((rest, key) => rest.replaceAll(key, KEY_REMOVED), whole)
    const redact = byShape ? redactMessage : text.redact
    return Buffer.from(isSearched ? redact(keyless) : keyless, encoding)
  }

  function fromFreeValue(item: unknown): unknown {
    if (typeof item === 'string') return fromText(item)
    if (Array.isArray(item)) return item.map(fromFreeValue)
    if (typeof item === 'number' && text.isIn(String(item))) return fromText(String(item))
    if (item === null || typeof item !== 'object') return item
    return mapObject(item, (field, inner) => [
      /^[a-z_]+$/.test(field) ? field : fromText(field),
      fromFreeValue(inner),
    ])
  }

  function fromValue<Value>(value: Value, rename?: (hash: string) => Hash | undefined): Value {
    function clean(field: string, item: unknown): unknown {
      if (typeof item === 'string' && HASH.test(item) && !['text', 'thinking', 'summary'].includes(field))
        return rename?.(item) ?? item
      if (FREE_FIELDS.has(field)) return fromFreeValue(item)
      if (Array.isArray(item)) return item.map((inner) => clean(field, inner))
      if (item !== null && typeof item === 'object')
        return mapObject(item, (name, inner) => [name, clean(name, inner)])
      if (typeof item !== 'string' || OPAQUE_FIELDS.has(field)) return item
      // A conflict may have been resolved with a whole file.
      if (field === 'base64')
        return Buffer.from(fromBytes(Buffer.from(item, 'base64'), false)).toString('base64')
      return STRUCTURAL_FIELDS.has(field) && /^[\w.:/-]*$/.test(item)
        ? withoutKeys(item, keys)
        : fromText(item)
    }
    return clean('', value) as Value
  }

  /** `original` is the block as it was recorded. */
  function withoutIgnored(step: StepRecord, block: Block, original: Frozen<Block> | undefined): Block {
    if (block.type === 'tool_result') {
      const path = ignoredResults.get(step.id) ?? imagesIn([block]).map(originalOf).find(Boolean)
      if (path === undefined) return block
      leftOut.add(path)
      return { ...block, content: [textBlock(IGNORED)] }
    }
    if (block.type !== 'tool_use' || original?.type !== 'tool_use') return block
    const isIgnored = ignoredCalls.has(`${block.id} ${original.input.path ?? original.input.file_path}`)
    const texts = FILE_TEXT_FIELDS.filter((field) => isIgnored && field in block.input).map((field) => [
      field,
      IGNORED,
    ])
    return { ...block, name: original.name, input: { ...block.input, ...Object.fromEntries(texts) } }
  }

  return {
    objects,
    fromTree: (tree) => treeOf(tree),
    fromValue,
    isPublic: (value) => JSON.stringify(fromFreeValue(value)) === JSON.stringify(value),
    fromContent(step, content) {
      const clean = fromValue(content as StepContent)
      const blocks = clean.blocks.map((block, index) => withoutIgnored(step, block, content.blocks[index]))
      return { ...clean, blocks }
    },
    fromSettings(bytes) {
      const json = withoutKeys(new TextDecoder().decode(bytes), keys)
      const settings: Settings = JSON.parse(json)
      // The system text quotes the project's instructions, which may have been an ignored file.
      const system = text.redact(settings.system)
      return Buffer.from(system === settings.system ? json : JSON.stringify({ ...settings, system }))
    },
    fromBytes,
    heldBack() {
      const sources = [...leftOut, ...text.redacted].map((path) => [path, path] as const)
      return [...new Map([...removed, ...sources])]
        .map(([path, source]) => ({ path, source }))
        .sort((a, b) => (a.path < b.path ? -1 : 1))
    },
  }
}

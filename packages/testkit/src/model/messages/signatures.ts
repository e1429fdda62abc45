import { createHash } from 'node:crypto'
import type { ModelRules } from '../protocol/catalog.ts'
import { digest } from '../protocol/digest.ts'
import { demand, isObject } from '../protocol/failure.ts'
import { blocksOf, type Context, isThinking, speechesOf, type WireBlock } from '../protocol/wire.ts'

/** Only content is signed: neither markers, key order nor fields left at their default. */
function signedContent(block: WireBlock): unknown {
  const { type, text, id, name, input, tool_use_id, source } = block
  const inner = blocksOf(block.content).map(signedContent)
  return [type, text, id, name, input, tool_use_id, source, inner, block.is_error === true]
}

const sortedJson = (value: unknown) =>
  JSON.stringify(value, (_, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  )

/**
 * Follows a conversation block by block. A signature names its model, the content before it and the
 * previous thinking, so any server can check it, whichever one wrote it.
 */
export class Binding {
  readonly #rules: ModelRules
  readonly #model: string
  readonly #content = createHash('sha1')
  #previousThinking = 'none'

  /** Throws unless all thinking in `context` stands where it was written. */
  constructor(context: Context, rules: ModelRules) {
    this.#rules = rules
    this.#model = digest(rules.id)
    const tools = (context.tools ?? []).map(({ cache_control: _, ...tool }) => tool)
    this.#content.update(sortedJson([tools, blocksOf(context.system).map(signedContent)]))
    for (const { role, blocks, path } of speechesOf(context.messages)) {
      for (const block of blocks) this.add(role, block, path)
    }
  }

  /** Stands for all content so far, without its thinking. */
  get history(): string {
    return this.#content.copy().digest('hex').slice(0, 24)
  }

  sign(block: WireBlock): WireBlock {
    const claims = [this.#model, this.history, this.#previousThinking]
    const signature = [...claims, digest(...claims, block.thinking ?? '')].join('.')
    return block.type === 'thinking' ? { ...block, signature } : { ...block, data: signature }
  }

  add(role: string, block: WireBlock, path: string): void {
    if (!isThinking(block)) {
      this.#content.update(role + sortedJson(signedContent(block)))
      return
    }
    const [model = '', history = '', previous = '', seal] = String(block.signature ?? block.data).split('.')
    const invalid = 'Invalid `signature` in `thinking` block'
    demand(seal === digest(model, history, previous, block.thinking ?? ''), path, invalid)
    // Another model's thinking is dropped without a word.
    if (model !== this.#model || !this.#rules.bindsThinking) return
    demand(history === this.history, path, `${invalid}: it is bound to a different conversation`)
    const follows = this.#previousThinking === 'none' || this.#previousThinking === previous
    demand(follows, path, `${invalid}: the thinking before it is not the one that it followed`)
    this.#previousThinking = seal
  }
}

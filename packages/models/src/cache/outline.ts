import { createHash } from 'node:crypto'
import {
  type Block,
  estimateTokens,
  type Frozen,
  isThinking,
  type Message,
  type Settings,
} from '@anabranch/core'
import type { ModelRequest } from '../protocol/provider.ts'

/** The end of the system text or of a block: a place where the cache may hold an entry. */
export interface Point {
  /** Equal for two requests exactly when they are equal up to here. */
  readonly key: string
  /** Estimated, from the start of the request. */
  readonly tokens: number
  readonly previous: Point | null
  /** Null at the end of the system text. */
  readonly at: { readonly message: number; readonly block: number; readonly role: Message['role'] } | null
  /** As the cache's look-back counts: a run of calls is one position, and so is a run of results. */
  readonly position: number
  readonly markable: boolean
}

const IMAGE_TOKENS = 1600

// Forks share their frozen blocks, so each block is hashed once however many requests hold it.
const roots = new WeakMap<Frozen<Settings>, Point>()
const digests = new WeakMap<Frozen<Block>, { digest: string; tokens: number }>()
const points = new WeakMap<Frozen<Block>, Point>()

const hash = (text: string) => createHash('sha256').update(text).digest('base64')

/** The request's last point, from which `previous` leads back to the system text. */
export function outline({ settings, messages }: ModelRequest): Point {
  let point = rootOf(settings)
  for (const [message, { role, content }] of messages.entries()) {
    for (const [index, block] of content.entries()) {
      const known = points.get(block)
      // The system text's key leaves out the effort, so there only the very same point will do.
      const follows = point.at ? known?.previous?.key === point.key : known?.previous === point
      if (follows && known?.at?.message === message) {
        point = known
        continue
      }
      const { digest, tokens } = digestOf(block)
      const inRun = block.type.startsWith('tool_') && content[index - 1]?.type === block.type
      point = {
        key: hash(`${point.key}${settings.effort}${message}${digest}`),
        tokens: point.tokens + tokens,
        previous: point,
        at: { message, block: index, role },
        position: point.position + (inRun ? 0 : 1),
        markable: !isThinking(block),
      }
      points.set(block, point)
    }
  }
  return point
}

/** The nearest point, from `start` backwards, that passes the test. */
export function findBack(start: Point | null, test: (point: Point) => boolean): Point | null {
  let point = start
  while (point && !test(point)) point = point.previous
  return point
}

function rootOf(settings: Frozen<Settings>): Point {
  let root = roots.get(settings)
  if (!root) {
    const text = JSON.stringify([
      settings.model,
      settings.tools,
      settings.system,
      ...(settings.serverTools ?? []),
    ])
    const markable = settings.system !== ''
    root = { key: hash(text), tokens: estimateTokens(text), previous: null, at: null, position: 0, markable }
    roots.set(settings, root)
  }
  return root
}

function digestOf(block: Frozen<Block>) {
  let known = digests.get(block)
  if (!known) {
    known = { digest: hash(JSON.stringify(block)), tokens: tokensOf(block) }
    digests.set(block, known)
  }
  return known
}

function tokensOf(block: Frozen<Block>): number {
  if (block.type === 'text') return estimateTokens(block.text)
  if (block.type === 'image') return IMAGE_TOKENS
  if (block.type === 'tool_result') return block.content.reduce((sum, part) => sum + tokensOf(part), 10)
  return estimateTokens(JSON.stringify(block))
}

import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'

/** A product that keeps one conversation. Each operation returns how long its measured part took, in ms. */
export interface Contender {
  readonly name: string
  /** Records each text as a step, the user's and the model's in turn. Null where the product has no call for it. */
  record(texts: readonly string[]): Promise<number | null>
  /** Makes a conversation that goes on by itself after this many steps, where a call of `record` ended. Null where nothing is ever in memory. */
  fork(steps: number): Promise<number | null>
  /** The same with nothing in memory, so the time includes opening the store. */
  forkCold(steps: number): Promise<number>
  /** Reads the conversation with nothing of it in memory, and gives the texts that a model would be sent. */
  open(): Promise<{ ms: number; texts: string[] }>
  bytes(): Promise<number>
  close?(): Promise<void> | void
}

export const FORK_PROMPT = 'Try it another way.'
export const MODEL = 'claude-opus-5-6'
export const USAGE = { input: 40, output: 500, cacheRead: 90_000, cacheWrite: 1000 }

export const isReply = (index: number) => index % 2 === 1

export const folderBytes = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0)

export type Content = string | readonly { text: string }[]

export const plainText = (content: Content) =>
  typeof content === 'string' ? content : content.map(({ text }) => text).join('')

export function nth<T>(items: readonly T[], index: number): T {
  const item = items.at(index)
  if (item === undefined) throw new Error(`There is no item ${index} of ${items.length}.`)
  return item
}

import { createHash } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Hash, textOf } from '@anabranch/core'
import { onTestFinished } from 'vitest'
import { combineUsage } from './graph/spend.ts'
import type { Transcript, TranscriptStep } from './graph/transcript.ts'
import { LIMITS, type Limits } from './input/limits.ts'
import { type LogFiles, writeLogs } from './logs.fixture.ts'
import { readFamily } from './read.ts'
import { survey } from './survey.ts'

export function folderWith(files: LogFiles): string {
  const folder = mkdtempSync(join(tmpdir(), 'anabranch-logs-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  writeLogs(folder, files)
  return folder
}

/** Writes the files to a folder, and reads all of it or the one named. */
export async function read(files: LogFiles, { only = '', limits = {} as Partial<Limits> } = {}) {
  const all = { ...LIMITS, ...limits }
  const found = await survey([{ path: join(folderWith(files), only), name: only }], all)
  const objects = new Map<Hash, Uint8Array>()
  const keep = (bytes: Uint8Array) => {
    const hash = createHash('sha256').update(bytes).digest('hex') as Hash
    objects.set(hash, bytes)
    return hash
  }
  const outcomes = []
  for (const family of found.families) outcomes.push(await readFamily(family, keep, { limits: all }))
  const transcripts = outcomes.flatMap((outcome) => outcome.transcripts)
  const steps = transcripts.flatMap((transcript) => transcript.steps)
  return {
    transcripts,
    steps,
    objects,
    histories: transcripts.flatMap(historiesOf),
    usage: steps.reduce((sum, { spend }) => (spend ? combineUsage(sum, spend.usage, (a, b) => a + b) : sum), {
      input: 0,
      output: 0,
      cacheRead: 0,
      cacheWrite: 0,
    }),
    problems: outcomes.flatMap((outcome) => outcome.problems).map(({ line, code }) => `${line} ${code}`),
    refused: [...found.refused, ...outcomes.flatMap((outcome) => outcome.refused)].map(({ error }) => error),
  }
}

/** "> asked", "said call(id)", "id: result", "id: not run" or "summary". */
function sketch(step: TranscriptStep): string {
  if (step.kind === 'summary') return 'summary'
  if (step.kind === 'prompt') return `> ${step.title}`
  if (step.kind === 'tool') return `${step.call?.id}: ${step.notRun ? 'not run' : textOf([...step.blocks])}`
  return step.blocks
    .map((block) => (block.type === 'tool_use' ? `call(${block.id})` : textOf([block])))
    .join(' ')
}

/** Each history from its first step to its last, in the order that they end. */
function historiesOf({ steps }: Transcript): string[][] {
  const parents = new Set(steps.map((step) => step.parent))
  return steps
    .filter((step) => !parents.has(step))
    .map((leaf) => {
      const history: string[] = []
      for (let step: TranscriptStep | null = leaf; step; step = step.parent) history.push(sketch(step))
      return history.reverse()
    })
}

export const wordsOf = (step: TranscriptStep | undefined) => textOf([...(step?.blocks ?? [])])

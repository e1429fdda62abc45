import { pace, workerPool } from '@anabranch/concurrency'
import { inlineImages } from '@anabranch/conversation'
import type { Block, Frozen, Step, StepContent, StepId, StepRecord, ToolUseBlock } from '@anabranch/core'
import type { ChangedFile, ExportedStep } from '@anabranch/transcripts'
import { describeChanges, type FileDiff } from '@anabranch/trees'
import { isFullBatch } from '../import/messages.ts'
import { SIGNS } from '../inspect/changes.ts'
import { bringsFirstFiles } from '../inspect/first-files.ts'
import type { ExportsDeps } from './downloads.ts'
import type { jobs } from './render-documents.worker.ts'
import type { Secrets } from './secrets.ts'

const pool = workerPool<typeof jobs>(import.meta.url, 'render-documents', 1)

/** A document shows a step's changes up to these sizes. The archive has them all. */
const MAX_FILES = 200
const MAX_LINES_A_FILE = 1000

function changedFile({ path, status, added, removed, hunks }: FileDiff): ChangedFile {
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines.map((line) => SIGNS[line.kind] + line.text),
  ])
  return { path, status, added, removed, lines: lines.length > MAX_LINES_A_FILE ? [] : lines }
}

/** Renders some of a run's steps, a batch at a time. `all` are the document's steps, already free of keys. */
export function stepRenderer(
  deps: ExportsDeps,
  format: 'html' | 'markdown',
  all: readonly Step[],
  secrets: Secrets,
) {
  const { objects, steps } = deps.store
  const contentOf = (step: StepRecord) =>
    secrets.fromContent(step, objects.readJson<StepContent>(step.content))
  const callsIn = (blocks: readonly Block[]) => blocks.filter((block) => block.type === 'tool_use')
  const byId = new Map<StepId | null, Step>(all.map((step) => [step.id, step]))
  /** For each tool step, its reply; for each reply, its tool steps. */
  const replyOf = new Map<StepId | null, StepId | null>()
  const answersOf = new Map<StepId | null, StepId[]>()
  for (const { id, parent } of all.filter((step) => step.kind === 'tool')) {
    const reply = replyOf.get(parent) ?? parent
    replyOf.set(id, reply)
    answersOf.set(reply, [...(answersOf.get(reply) ?? []), id])
  }

  const answeredBy = ({ blocks }: StepContent) =>
    blocks.find((block) => block.type === 'tool_result')?.tool_use_id

  function unansweredIn(step: Step, content: StepContent): Frozen<ToolUseBlock>[] {
    const answers = answersOf.get(step.id) ?? []
    const answered = new Set(answers.map((id) => answeredBy(objects.readJson(steps.get(id).content))))
    return callsIn(content.blocks).filter((call) => !answered.has(call.id))
  }

  async function filesOf(step: StepRecord): Promise<ChangedFile[]> {
    const before = byId.get(step.parent)
    if (!before || before.tree === step.tree || bringsFirstFiles(step)) return []
    const diffs = await describeChanges(
      secrets.objects,
      await secrets.fromTree(before.tree),
      await secrets.fromTree(step.tree),
    )
    const more = diffs.slice(MAX_FILES)
    const sum = (side: 'added' | 'removed') => more.reduce((lines, file) => lines + file[side], 0)
    const rest = {
      path: `${more.length} more files`,
      status: 'changed',
      added: sum('added'),
      removed: sum('removed'),
      lines: [],
    }
    return secrets.fromValue([
      ...diffs.slice(0, MAX_FILES).map(changedFile),
      ...(more.length > 0 ? [rest] : []),
    ])
  }

  async function exported(step: Step): Promise<ExportedStep> {
    const record = steps.get(step.id)
    const content = contentOf(record)
    const reply = replyOf.get(step.id)
    const call = reply
      ? callsIn(contentOf(steps.get(reply)).blocks).find(({ id }) => id === answeredBy(content))
      : undefined
    const blocks = content.blocks.map((block) => (format === 'html' ? inlineImages(objects, block) : block))
    const { id, kind, name, alias, detail } = step
    const files = await filesOf(record)
    return { id, kind, name, alias, detail, blocks, call, unanswered: unansweredIn(step, content), files }
  }

  return async function* render(some: readonly Step[]): AsyncGenerator<string> {
    let batch: ExportedStep[] = []
    let size = 0
    for (const [index, step] of some.entries()) {
      const item = await exported(step)
      batch.push(item)
      size += JSON.stringify(item).length
      await pace()
      if (!isFullBatch(batch.length, size) && index < some.length - 1) continue
      yield await pool.run(format, batch, { signal: deps.closing })
      batch = []
      size = 0
    }
  }
}

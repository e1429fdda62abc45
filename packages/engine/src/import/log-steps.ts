// Runs in the worker.

import { stripVTControlCharacters } from 'node:util'
import { claimName, describeReply, longTitle, type Named } from '@anabranch/conversation'
import {
  detailOfLoggedCall,
  headline,
  type Notice,
  type StepDetail,
  type StepId,
  textOf,
} from '@anabranch/core'
import { derivedId } from '@anabranch/graph'
import { type Transcript, type TranscriptStep, titleOfCall, tokensOf } from '@anabranch/transcripts'
import type { LogHeading, LogStep } from './messages.ts'

const idOf = (step: TranscriptStep, project: string | null) =>
  derivedId<StepId>('s', `${project}\n${step.key}`)

export const headingOf = ({ title, steps }: Transcript, project: string | null): LogHeading => ({
  title,
  createdAt: steps[0]?.time ?? null,
  landmarks: steps
    .filter((step) => !step.parent || step.kind === 'summary')
    .map((step) => idOf(step, project)),
})

function describe(step: TranscriptStep, cwd: string | null): { name: string; detail: StepDetail } {
  const { kind, call, spend, title, blocks } = step
  const reply = kind === 'reply' ? describeReply(blocks) : undefined
  const detail: StepDetail = reply?.detail ?? {}
  detail.imported = true
  if (kind === 'prompt') detail.origin = 'import'
  if (call) Object.assign(detail, detailOfLoggedCall(call, blocks, cwd))
  if (step.failed) detail.failed = true
  if (step.notRun) Object.assign(detail, { notRun: true, badge: 'not run' })
  if (reply && spend) detail.contextTokens = tokensOf(spend.usage)
  const name = call ? titleOfCall(call, cwd) : (title ?? reply?.name)
  return { name: name ?? (kind === 'summary' ? 'Summary' : textOf(blocks)), detail }
}

function noticeOf({ cwd, file }: Transcript, project: string | null): Notice {
  const elsewhere = cwd && cwd !== project ? ` It was recorded in ${headline(cwd, 200)}.` : ''
  const start = project ? `${project} as it is then` : 'an empty folder'
  return {
    code: 'imported-log',
    message: `Imported from ${file}, which holds no files.${elsewhere} A fork starts from ${start}.`,
  }
}

export function* logSteps(
  transcript: Transcript,
  project: string | null,
): Generator<[LogStep, TranscriptStep]> {
  const done = new Map<TranscriptStep | null, Named & { id: StepId }>()
  for (const step of transcript.steps) {
    const parent = done.get(step.parent) ?? null
    const { name: wanted, detail } = describe(step, transcript.cwd)
    const text = stripVTControlCharacters(wanted.trimStart().slice(0, 3000))
    const { name, keep } = claimName(parent, headline(text) || step.kind)
    Object.assign(detail, longTitle(text, detail))
    const named = { id: idOf(step, project), record: { name }, parent }
    keep(named)
    done.set(step, named)
    if (!step.parent && !step.base) detail.notices = [noticeOf(transcript, project)]
    const { kind, content, time, label, spend } = step
    const base = done.get(step.base)?.id ?? null
    yield [
      { id: named.id, parent: parent?.id ?? null, base, kind, name, content, detail, time, label, spend },
      step,
    ]
  }
}

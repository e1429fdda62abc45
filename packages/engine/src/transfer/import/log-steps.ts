// Runs in the worker.
import {
  headline,
  type Notice,
  type StepDetail,
  type StepId,
  type ToolUseBlock,
  textOf,
} from '@anabranch/core'
import { type Transcript, type TranscriptStep, tokensOf } from '@anabranch/transcripts'
import { claimName, describeReply, type Named } from '../../record/names.ts'
import { derivedId } from './derived-id.ts'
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

/** The fields that say most about a call, across the agents' tools. */
const SUBJECTS = ['command', 'cmd', 'pattern', 'file_path', 'path', 'query', 'url', 'description', 'input']

function titleOfForeignCall({ name, input }: ToolUseBlock, cwd: string | null): string {
  const given = SUBJECTS.map((field) => input[field]).find(Boolean)
  const subject = Array.isArray(given) ? given.filter((word) => typeof word === 'string').join(' ') : given
  if (typeof subject !== 'string') return name
  const start = subject.slice(0, 500).replace(/^\*\*\* Begin Patch\n\*\*\* /, '')
  return `${name} ${cwd ? start.replaceAll(`${cwd}/`, '') : start}`
}

function describe(step: TranscriptStep, cwd: string | null): { name: string; detail: StepDetail } {
  const failed = step.failed ? { failed: true as const } : {}
  if (step.call) {
    const outcome = step.notRun ? { notRun: true as const, badge: 'not run' } : failed
    return { name: titleOfForeignCall(step.call, cwd), detail: { tool: step.call.name, ...outcome } }
  }
  if (step.kind === 'reply') {
    const { name, detail } = describeReply(step.blocks)
    const size = step.spend ? { contextTokens: tokensOf(step.spend.usage) } : {}
    return { name: step.title ?? name, detail: { ...detail, ...failed, ...size } }
  }
  if (step.kind === 'summary') return { name: step.title ?? 'Summary', detail: {} }
  return { name: step.title ?? textOf(step.blocks), detail: { origin: 'import' } }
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
    const described = describe(step, transcript.cwd)
    const { name, keep } = claimName(parent, headline(described.name) || step.kind)
    const named = { id: idOf(step, project), record: { name }, parent }
    keep(named)
    done.set(step, named)
    const notices = step.parent || step.base ? {} : { notices: [noticeOf(transcript, project)] }
    const { kind, content, time, label, spend } = step
    const detail = { ...described.detail, imported: true as const, ...notices }
    const base = done.get(step.base)?.id ?? null
    yield [
      { id: named.id, parent: parent?.id ?? null, base, kind, name, content, detail, time, label, spend },
      step,
    ]
  }
}

import { stripVTControlCharacters } from 'node:util'
import { type Call, replyDraft, type StepDraft, textBlock } from '@anabranch/conversation'
import {
  type Block,
  detailOfLoggedCall,
  type ExternalAgent,
  type Files,
  type StepDetail,
  type StepRecord,
  textOf,
  wellFormedJson,
} from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import { factsOf, spendOf } from '@anabranch/models'
import { NOTHING_SAID, resultBlock, titleOfCall, tokensOf, withStoredImage } from '@anabranch/transcripts'
import type { LoggedStep } from './split.ts'
import type { SideFile, StepLog } from './stored.ts'

export interface LoggedStepOptions {
  agent: ExternalAgent
  /** Its entries begin the agent's log. */
  first?: boolean
  /** By default, the head's. */
  files?: Files
  sideFiles?: SideFile[]
  detail?: StepDetail
  /** Paths under it are shortened in the step's name. */
  project: string | null
}

type Objects = BranchHandle['objects']

/** `open` holds the calls that have no result yet. */
export function draftOfLogged(
  objects: Objects,
  open: readonly Call[],
  step: LoggedStep,
  { agent, first, files, sideFiles, detail, project }: LoggedStepOptions,
): StepDraft {
  const log: StepLog = {
    agent,
    first: first || undefined,
    entries: step.entries,
    files: sideFiles?.length ? sideFiles : undefined,
  }
  const draft = describe(objects, open, step, project)
  return {
    ...draft,
    name: stripVTControlCharacters(draft.name.trimStart().slice(0, 3000)),
    content: JSON.parse(wellFormedJson(JSON.stringify(draft.content))),
    files,
    detail: {
      ...draft.detail,
      ...(step.failed && { failed: true }),
      ...detail,
      log: objects.write(Buffer.from(JSON.stringify(log))),
    },
  }
}

function describe(
  objects: Objects,
  open: readonly Call[],
  step: LoggedStep,
  project: string | null,
): StepDraft {
  const keep = (bytes: Uint8Array) => objects.write(bytes)
  const { kind, result, spend } = step
  const said: Block[] = (result?.content ?? step.blocks).map((block) => withStoredImage(block, keep))
  if (kind === 'tool') {
    const call = open.find(({ id }) => id === result?.id)
    if (call && result) {
      const content = { blocks: [resultBlock(call, result, keep)] }
      const detail = detailOfLoggedCall(call, content.blocks, project)
      return { kind, name: titleOfCall(call, project), content, detail }
    }
    const blocks = [textBlock('[A further result of an earlier call:]'), ...said]
    return { kind: 'prompt', name: 'late result', content: { blocks }, detail: { origin: 'agent' } }
  }
  const blocks = said.length > 0 ? said : [textBlock(NOTHING_SAID[kind])]
  if (kind === 'reply') return replyDraft(blocks, spend && { contextTokens: tokensOf(spend.usage) })
  if (kind === 'summary') return { kind, name: 'Summary', content: { blocks } }
  const detail = { origin: step.typed ? 'person' : 'agent' } as const
  return { kind, name: step.title || textOf(blocks), content: { blocks }, detail }
}

/** Charges a reply's tokens to the branch, at list price. */
export function chargeLogged(branch: Pick<BranchHandle, 'spend'>, { spend }: LoggedStep, step: StepRecord) {
  if (!spend || tokensOf(spend.usage) === 0) return
  branch.spend({ step: step.id, model: spend.model, ...spendOf(factsOf(spend.model), spend.usage, '5m') })
}

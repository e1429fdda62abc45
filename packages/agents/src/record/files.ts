import type { StepDraft } from '@anabranch/conversation'
import { type Files, hasFiles, type Notice, type StepDetail, type StepRecord } from '@anabranch/core'
import { scopeAt } from '@anabranch/graph'
import { countChanges, EMPTY_TREE } from '@anabranch/trees'
import type { LoggedStep } from '../log/split.ts'
import type { RecordingContext } from './run.ts'
import type { Match } from './snapshots.ts'

const GAP: Notice = {
  code: 'recording-gap',
  message:
    'Recording missed this step. Its conversation is whole, but its files are the last that were seen.',
}
const GAP_CLOSED: Notice = {
  code: 'recording-resumed',
  message: 'Recording missed earlier steps, so what they changed shows here.',
}
const BEFORE_RECORDING: Notice = {
  code: 'before-recording',
  message:
    "This session began before it was recorded. Its first steps hold no files: a fork takes the folder's.",
}
const PER_REPLY: Notice = {
  code: 'files-per-reply',
  message:
    'The calls of this reply ran at the same time, so each result has the files as all of them left them.',
}

const YOUR_EDIT = {
  name: (what: string) => `You edited ${what}`,
  lead: 'The user changed these files between two turns. Keep their changes:',
}
const OTHER_EDIT = {
  name: (what: string) => `${what} changed meanwhile`,
  lead: 'These files have changed meanwhile:',
}

export const isInGap = (step: StepRecord | null) =>
  step?.detail.notices?.some(({ code }) => code === GAP.code) ?? false

export interface StepFiles {
  files: Files
  detail: StepDetail
  /** Goes before the step: what changed in the folder since the last one. */
  edit?: StepDraft
}

export interface StepFilesOptions {
  /** The step that it follows, or for a branch with no history the one whose files it starts from. */
  previous: StepRecord | null
  isFirst: boolean
  match: Exclude<Match, 'pending'>
  /** Others have worked in the folder since `previous`, such as a subagent. */
  isShared: boolean
  /** It is one of several results that got the same snapshot. */
  isPerReply: boolean
}

/** Decides which files a logged step has, and what the user should know about them. */
export async function filesOfStep(
  context: RecordingContext,
  logged: LoggedStep,
  { previous, isFirst, match, isShared, isPerReply }: StepFilesOptions,
): Promise<StepFiles> {
  const before = previous && hasFiles(previous) ? previous : null
  if (typeof match === 'string') {
    if (!before) {
      const detail = { imported: true as const, ...(isFirst && { notices: [BEFORE_RECORDING] }) }
      return { files: { tree: EMPTY_TREE, layers: null }, detail }
    }
    const isGap = match === 'missed' || isInGap(before)
    return { files: before, detail: isGap ? { badge: 'gap', notices: [GAP] } : {} }
  }
  const files = { tree: match.tree, layers: before?.layers ?? null }
  const notices = [...(isInGap(before) ? [GAP_CLOSED] : []), ...match.notices].slice(0, 20)
  const hasChanged = before !== null && before.tree !== files.tree
  if (hasChanged && isPerReply) notices.push(PER_REPLY)
  const detail: StepDetail = { ...(!before && { hasFiles: true }), ...(notices.length > 0 && { notices }) }
  if (!hasChanged || isFirst) return { files, detail }
  if (logged.kind !== 'prompt') {
    const changes = await countChanges(context.store.objects, before.tree, files.tree)
    return { files, detail: { ...detail, changes } }
  }
  const isYours = logged.typed && !isShared && !isInGap(before)
  const edit = await context.draftEdit(before, { files, ...(isYours ? YOUR_EDIT : OTHER_EDIT) })
  const origin = isYours ? 'person' : 'engine'
  return {
    files,
    detail: {},
    edit: { ...edit, detail: { ...edit.detail, ...detail, origin, recorded: true } },
  }
}

/** Copying ignored files is too slow for each call, so a turn's last step gets them, if they have changed. */
export async function withIgnoredFiles(
  context: RecordingContext,
  head: StepRecord,
  files: Files,
  since: number,
): Promise<Files> {
  if (!(await context.folder.hasIgnoredChanges?.(since))) return files
  return context.workspace.refreshIgnored(scopeAt(context, head), files)
}

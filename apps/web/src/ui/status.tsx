import type { Activity, Branch, Verdict } from '@anabranch/core'
import { clsx } from 'clsx'
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDotDashed,
  CircleHelp,
  CirclePause,
  CircleStop,
  CircleX,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react'

export type Tone = 'accent' | 'done' | 'attention' | 'failed' | 'muted'

const TONE_TEXT: Record<Tone, string> = {
  accent: 'text-accent',
  done: 'text-done',
  attention: 'text-attention',
  failed: 'text-failed',
  muted: 'text-muted',
}

/** A branch's status, or its verdict once it has ended. `changed` and `answered` replace an outdated verdict. */
export type BranchState = Exclude<Branch['status'], 'ended'> | Verdict | 'changed' | 'answered'

export const STATES: Record<BranchState, { label: string; tone: Tone; icon: LucideIcon }> = {
  queued: { label: 'Queued', tone: 'muted', icon: CircleDashed },
  running: { label: 'Running', tone: 'accent', icon: LoaderCircle },
  waiting: { label: 'Needs approval', tone: 'attention', icon: CircleAlert },
  interrupted: { label: 'Interrupted', tone: 'attention', icon: CirclePause },
  stopped: { label: 'Stopped', tone: 'muted', icon: CircleStop },
  done: { label: 'Done', tone: 'done', icon: CircleCheck },
  failed: { label: 'Failed', tone: 'failed', icon: CircleX },
  blocked: { label: 'Blocked', tone: 'attention', icon: CircleHelp },
  changed: { label: 'Done earlier', tone: 'muted', icon: CircleDotDashed },
  answered: { label: 'Answered', tone: 'muted', icon: CircleHelp },
}

export const ACTIVITIES: Record<Activity['kind'], string> = {
  queued: 'Queued',
  thinking: 'Thinking',
  writing: 'Writing',
  tool: 'Running',
  checking: 'Checking',
  retrying: 'Retrying',
  compacting: 'Summarizing',
  delegating: 'Delegating',
}

export function stateOf({ status, result }: Pick<Branch, 'status' | 'result'>): BranchState {
  if (status !== 'ended') return status
  if (result?.answeredInForks) return 'answered'
  return result?.verdict === 'done' && result.filesChangedSince ? 'changed' : (result?.verdict ?? 'stopped')
}

export function StateIcon({ state, silent }: { state: BranchState; silent?: boolean }) {
  const { icon: Icon, label, tone } = STATES[state]
  return (
    <Icon
      {...(!silent && { role: 'img', 'aria-label': label })}
      className={clsx(TONE_TEXT[tone], state === 'running' && 'animate-spin')}
    />
  )
}

/** The icon and the word, in the state's colour. Children replace the word. */
export function StateLabel(props: { state: BranchState; className?: string; children?: string }) {
  const { label, tone } = STATES[props.state]
  return (
    <span className={clsx('inline-flex min-w-0 items-center gap-1.5', TONE_TEXT[tone], props.className)}>
      <StateIcon state={props.state} silent />
      <span className="truncate">{props.children ?? label}</span>
    </span>
  )
}

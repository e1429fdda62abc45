import { kindOfTool, type Step, type StepKind, type StepWork } from '@anabranch/core'
import {
  FilePlus,
  FileText,
  Flag,
  GitFork,
  GitMerge,
  ListCollapse,
  type LucideIcon,
  MessagesSquare,
  Pencil,
  RotateCcw,
  Search,
  Send,
  Sparkles,
  Terminal,
  User,
  UserPen,
  Users,
  Wrench,
} from 'lucide-react'

const KINDS: Record<StepKind, LucideIcon> = {
  prompt: User,
  reply: Sparkles,
  tool: Wrench,
  merge: GitMerge,
  edit: UserPen,
  summary: ListCollapse,
}

const WORK: Record<StepWork['kind'], LucideIcon> = {
  read: FileText,
  write: FilePlus,
  edit: Pencil,
  search: Search,
  command: Terminal,
}

// A map, since an imported log may name a tool anything, `constructor` included.
const TOOLS = new Map<string | undefined, LucideIcon>([
  ['finish', Flag],
  ['fork', GitFork],
  ['spawn', Users],
  ['onboard', MessagesSquare],
  ['send', Send],
  ['retry', RotateCcw],
  ['merge', GitMerge],
])

export function StepIcon({ step, className }: { step: Pick<Step, 'kind' | 'detail'>; className?: string }) {
  const work = kindOfTool(step.detail.tool ?? '')
  const Icon = (step.kind === 'tool' && (work ? WORK[work] : TOOLS.get(step.detail.tool))) || KINDS[step.kind]
  return <Icon className={className} />
}

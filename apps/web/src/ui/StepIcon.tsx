import type { Step, StepKind } from '@anabranch/core'
import {
  FilePlus,
  FileText,
  Flag,
  FolderSearch,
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

// A map, since an imported log may name a tool anything, `constructor` included.
const TOOLS = new Map<string | undefined, LucideIcon>([
  ['read_file', FileText],
  ['write_file', FilePlus],
  ['edit_file', Pencil],
  ['glob', FolderSearch],
  ['grep', Search],
  ['bash', Terminal],
  ['finish', Flag],
  ['fork', GitFork],
  ['spawn', Users],
  ['onboard', MessagesSquare],
  ['send', Send],
  ['retry', RotateCcw],
  ['merge', GitMerge],
])

export function StepIcon({ step, className }: { step: Pick<Step, 'kind' | 'detail'>; className?: string }) {
  const Icon = (step.kind === 'tool' && TOOLS.get(step.detail.tool)) || KINDS[step.kind]
  return <Icon className={className} />
}

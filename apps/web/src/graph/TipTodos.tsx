import type { Branch } from '@anabranch/core'
import { clsx } from 'clsx'
import { Circle, CircleCheck, CircleDot } from 'lucide-react'
import { nearestStep, type RunGraph } from '../data/run-graph.ts'
import { useGraphPart } from '../state/open-run.ts'
import { safeProse } from '../ui/safe-text.ts'

const SHOWN = 4
const ICONS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck }

/** A fork has a task of its own, so its parent's list is not shown on it. */
function todosOf(graph: RunGraph, branch: Branch) {
  const step = nearestStep(graph, branch.head, (each) => each.branch !== branch.id || each.detail.todos)
  return step?.branch === branch.id ? step.detail.todos : undefined
}

/** The agent's to-do list, around the item that it is at. */
export function TipTodos({ branch }: { branch: Branch }) {
  const todos = useGraphPart((graph) => todosOf(graph, branch) ?? null)
  if (!todos?.length) return null
  const open = todos.findIndex(({ status }) => status !== 'completed')
  const start = Math.max(0, Math.min(open - 1, todos.length - SHOWN))
  const shown = open < 0 ? [] : todos.slice(start, start + SHOWN)
  return (
    <ul aria-label="To-do list" className="flex flex-col gap-0.5 text-xs">
      <li className="text-muted tabular-nums">
        {todos.filter(({ status }) => status === 'completed').length} of {todos.length} to-dos done
      </li>
      {shown.map(({ content, status }) => {
        const Icon = ICONS[status]
        return (
          <li
            key={content}
            title={content}
            className={clsx('flex items-center gap-1.5', status !== 'in_progress' && 'text-muted')}
          >
            <Icon role="img" aria-label={status.replace('_', ' ')} className="size-3 shrink-0" />
            <bdi className="truncate">{safeProse(content)}</bdi>
          </li>
        )
      })}
    </ul>
  )
}

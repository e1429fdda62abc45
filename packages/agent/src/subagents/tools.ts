import { lineage, reportChildren } from '@anabranch/conversation'
import { type BranchRecord, counted, type DelegatedTask } from '@anabranch/core'
import { delegatedTaskSchema } from '@anabranch/core/api'
import { BudgetError } from '@anabranch/graph'
import { changedFiles } from '@anabranch/trees'
import * as z from 'zod'
import { childNamed, finishedChild } from '../tools/children.ts'
import { defineTool, type Tool, type ToolCall, type ToolOutcome } from '../tools/tool.ts'
import { mergeTool } from './merge-tool.ts'
import { onboard } from './onboard.ts'

const tasksInput = z.object({ tasks: z.array(delegatedTaskSchema).min(1) })
const child = z.string().describe('The number of one of your own children, such as "1.2".')
const MAX_LISTED_STEPS = 500

const RETURNS =
  "They run at once, each on its own copy of the files, and cannot see each other. Returns each one's verdict, summary, output, artifacts and changed files, in order. Their changes reach your files only if you merge them."

/** A model wrote these checks, so they need the same approval as its commands. */
const checksOf = (tasks: readonly DelegatedTask[]) =>
  [...new Set(tasks.flatMap((task) => task.check ?? []))].join('\n') || undefined

type DelegatingCall = ToolCall<'delegate' | 'children' | 'record' | 'markStarted' | 'history' | 'objects'>

async function report({ history, objects }: DelegatingCall['branch'], children: readonly BranchRecord[]) {
  async function filesOf({ head, forkedFrom }: BranchRecord) {
    const start = forkedFrom ? history.at(forkedFrom) : history.path(head)[0]
    const { tree } = history.at(head).record
    const changes = await changedFiles(objects, start?.record.tree ?? tree, tree)
    return changes.map(
      ({ path, before, after }) => `${before ? (after ? 'modified' : 'deleted') : 'added'} ${path}`,
    )
  }
  return reportChildren(children, await Promise.all(children.map(filesOf)))
}

/** Starts the children unless this call already did, before a stop or a restart, and reports on them. */
async function runTasks(
  { id, branch, signal }: DelegatingCall,
  how: 'fork' | 'spawn',
  tasks: DelegatedTask[],
  from?: string,
) {
  const delegation = branch.delegate(id, signal, from)
  const made = delegation.made().slice(0, tasks.length)
  return report(branch, await delegation.wait(made.length > 0 ? made : await delegation[how](tasks)))
}

const fork = defineTool({
  name: 'fork',
  description: `Fork yourself once per task. Each fork knows all that you know, at almost no cost, so a short prompt is enough. ${RETURNS}`,
  input: tasksInput.extend({
    from: z
      .string()
      .optional()
      .describe('The name of an earlier step, to fork as you and your files were then.'),
  }),
  title: ({ tasks }) => `Fork ${counted(tasks.length, 'way')}`,
  command: ({ tasks }) => checksOf(tasks),
  run: (call, { tasks, from }) => runTasks(call, 'fork', tasks, from),
})

const spawn = defineTool({
  name: 'spawn',
  description: `Start one fresh agent per task. It has your files and none of this conversation, so its prompt must say everything. Use it when your context would be in the way, as for an unbiased review. ${RETURNS}`,
  input: tasksInput,
  title: ({ tasks }) => `Spawn ${counted(tasks.length, 'agent')}`,
  command: ({ tasks }) => checksOf(tasks),
  run: (call, { tasks }) => runTasks(call, 'spawn', tasks),
})

const onboardTool = defineTool({
  name: 'onboard',
  description: `Like spawn, but first one fresh agent interviews a fork of you about all the tasks, and is then forked once per task. Use it when your context is long and the tasks need only a little of it. ${RETURNS}`,
  input: tasksInput,
  title: ({ tasks }) => `Onboard for ${counted(tasks.length, 'task')}`,
  command: ({ tasks }) => checksOf(tasks),
  async run(call: DelegatingCall, { tasks }) {
    const delegation = call.branch.delegate(call.id, call.signal)
    return report(call.branch, await delegation.wait(await onboard(delegation, tasks)))
  },
})

const steps = defineTool({
  name: 'steps',
  description: "List the names of your steps so far, oldest first. Any of them can be fork's `from`.",
  input: z.object({}),
  title: () => 'List steps',
  async run({ branch }: ToolCall<'head'>) {
    const names = [...lineage(branch.head())].reverse().map(({ record }) => record.name)
    const left = names.length - MAX_LISTED_STEPS
    if (left > 0) names.splice(MAX_LISTED_STEPS / 2, left, `[${counted(left, 'step')} not listed]`)
    return { content: names.join('\n') }
  },
})

/** Does `act` unless this call already did, before a stop or a restart. */
async function once({ branch, id }: DelegatingCall, act: () => Promise<unknown>) {
  if (branch.record().inFlight === id) return
  await act()
  branch.markStarted(id)
}

const send = defineTool({
  name: 'send',
  description: 'Answer a blocked child of yours, or give a finished one more to do. Returns its new result.',
  input: z.object({ branch: child, prompt: z.string() }),
  title: ({ branch, prompt }) => `Tell ${branch}: ${prompt}`,
  async run(call: DelegatingCall, { branch, prompt }) {
    const delegation = call.branch.delegate(call.id, call.signal)
    const target = childNamed(call.branch, branch)
    await once(call, () => delegation.send(target, prompt))
    return report(call.branch, await delegation.wait([target]))
  },
})

const retry = defineTool({
  name: 'retry',
  description:
    "Run a child's task again from where it started, as a new child. Nothing else reruns. Returns the new child's result.",
  input: z.object({ branch: child }),
  title: ({ branch }) => `Retry ${branch}`,
  async run(call: DelegatingCall, { branch }) {
    const delegation = call.branch.delegate(call.id, call.signal)
    await once(call, () => delegation.retry(finishedChild(call.branch, branch)))
    return report(call.branch, await delegation.wait(call.branch.children().slice(-1)))
  },
})

/** A budget is a limit like the others, so the model hears of it in the tool's result. */
function withBudgetErrors(tool: Tool): Tool {
  const tell = (error: unknown): ToolOutcome => {
    if (!(error instanceof BudgetError)) throw error
    return {
      content: `The budget limit is reached. ${error.message} Finish with what you have.`,
      failed: true,
    }
  }
  return { ...tool, run: (call, input) => tool.run(call, input).catch(tell) }
}

export const subagentTools = [fork, spawn, onboardTool, steps, send, retry, mergeTool].map(withBudgetErrors)

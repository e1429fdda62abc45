import { AnabranchError, counted, type DelegatedTask, headline, type StepRecord } from '@anabranch/core'
import { delegatedTaskSchema } from '@anabranch/core/api'
import * as z from 'zod'
import { sendToBranch } from '../branches/control.ts'
import { createForks, createFresh, startLoops } from '../branches/create.ts'
import { createRetry } from '../branches/fork.ts'
import { BudgetError } from '../model/budgets.ts'
import { runOf } from '../record/resolve.ts'
import { defineTool, type Tool, type ToolCall, type ToolOutcome } from '../tools/tool.ts'
import { childNamed, childrenOf, finishedChild } from './children.ts'
import { admitChildren, checkAgentLimits, madeBy, plansFor } from './delegation.ts'
import { mergeTool } from './merge-tool.ts'
import { onboard } from './onboard.ts'
import { report } from './report.ts'
import { delegationOf } from './tool-delegation.ts'

const tasksInput = z.object({ tasks: z.array(delegatedTaskSchema).min(1) })
const child = z.string().describe('The number of one of your own children, such as "1.2".')
const MAX_LISTED_STEPS = 500

const RETURNS =
  "They run at once, each on its own copy of the files, and cannot see each other. Returns each one's verdict, summary, output and artifacts, in order. Their changes reach your files only if you merge them."

/** A model wrote these checks, so they need the same leave as its commands. */
const checksOf = (tasks: readonly DelegatedTask[]) =>
  [...new Set(tasks.flatMap((task) => task.check ?? []))].join('\n') || undefined

function stepNamed({ engine, branch }: ToolCall, name: string): StepRecord {
  const aliases = engine.store.marks.byStep(branch.run)
  const steps = engine.history.path(branch.head).map(({ record }) => record)
  const step =
    steps.find((each) => each.name === name) ??
    steps.find(({ id }) => id === name || aliases.get(id)?.alias === name)
  if (step) return step
  throw new AnabranchError('unknown-step', `You have no step named "${headline(name)}".`, {
    hint: 'Call steps, and give one of the names exactly.',
    kind: 'not-found',
  })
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
  async run(call, { tasks, from }) {
    const delegation = delegationOf(call, from === undefined ? undefined : stepNamed(call, from))
    let children = madeBy(delegation).slice(0, tasks.length)
    if (children.length === 0) {
      const plans = await plansFor(delegation, tasks, { delegated: true })
      const brood = await admitChildren(delegation, plans.length, call.branch.settings)
      children = startLoops(call.engine, createForks(call.engine, delegation.from, brood, plans))
    }
    return report(await delegation.wait(children))
  },
})

const spawn = defineTool({
  name: 'spawn',
  description: `Start one fresh agent per task. It has your files and none of this conversation, so its prompt must say everything. Use it when your context would be in the way, as for an unbiased review. ${RETURNS}`,
  input: tasksInput,
  title: ({ tasks }) => `Spawn ${counted(tasks.length, 'agent')}`,
  command: ({ tasks }) => checksOf(tasks),
  async run(call, { tasks }) {
    const { engine, branch } = call
    const delegation = delegationOf(call)
    let children = madeBy(delegation).slice(0, tasks.length)
    if (children.length === 0) {
      const plans = await plansFor(delegation, tasks, { delegated: false })
      const brood = await admitChildren(delegation, plans.length, branch.settings)
      const create = () =>
        plans.map((plan) => createFresh(engine, runOf(engine, branch.run), delegation.from, brood, plan))
      children = startLoops(engine, engine.store.transaction(create))
    }
    return report(await delegation.wait(children))
  },
})

const onboardTool = defineTool({
  name: 'onboard',
  description: `Like spawn, but first one fresh agent interviews a fork of you about all the tasks, and is then forked once per task. Use it when your context is long and the tasks need only a little of it. ${RETURNS}`,
  input: tasksInput,
  title: ({ tasks }) => `Onboard for ${counted(tasks.length, 'task')}`,
  command: ({ tasks }) => checksOf(tasks),
  async run(call, { tasks }) {
    const delegation = delegationOf(call)
    return report(await delegation.wait(await onboard(delegation, tasks)))
  },
})

const steps = defineTool({
  name: 'steps',
  description: "List the names of your steps so far, oldest first. Any of them can be fork's `from`.",
  input: z.object({}),
  title: () => 'List steps',
  async run({ engine, branch }) {
    const names = engine.history.path(branch.head).map(({ record }) => record.name)
    const left = names.length - MAX_LISTED_STEPS
    if (left > 0) names.splice(MAX_LISTED_STEPS / 2, left, `[${counted(left, 'step')} not listed]`)
    return { content: names.join('\n') }
  },
})

/** Does `act` unless this call already did, before a stop or a restart. */
async function once({ engine, branch, id }: ToolCall, act: () => Promise<unknown>) {
  if (branch.inFlight === id) return
  await act()
  engine.store.branches.update(branch.id, { inFlight: id })
}

const send = defineTool({
  name: 'send',
  description: 'Answer a blocked child of yours, or give a finished one more to do. Returns its new result.',
  input: z.object({ branch: child, prompt: z.string() }),
  title: ({ branch, prompt }) => `Tell ${branch}: ${prompt}`,
  async run(call, { branch, prompt }) {
    const delegation = delegationOf(call)
    const target = childNamed(call, branch)
    await once(call, () =>
      sendToBranch(call.engine, target.id, { prompt, environment: delegation.environment }, 'agent'),
    )
    return report(await delegation.wait([target]))
  },
})

const retry = defineTool({
  name: 'retry',
  description:
    "Run a child's task again from where it started, as a new child. Nothing else reruns. Returns the new child's result.",
  input: z.object({ branch: child }),
  title: ({ branch }) => `Retry ${branch}`,
  async run(call, { branch }) {
    const { engine } = call
    const delegation = delegationOf(call)
    await once(call, async () => {
      checkAgentLimits(engine, call.branch, 1)
      const again = await createRetry(engine, finishedChild(call, branch), {
        environment: delegation.environment,
      })
      engine.loops.start(again.id)
    })
    return report(await delegation.wait(childrenOf(call).slice(-1)))
  },
})

/** A budget is a limit like the others, so the model hears of it in the tool's result. */
function tellingOfBudgets(tool: Tool): Tool {
  const tell = (error: unknown): ToolOutcome => {
    if (!(error instanceof BudgetError)) throw error
    return {
      content: `The budget limit is reached. ${error.message} Finish with what you have.`,
      failed: true,
    }
  }
  return { ...tool, run: (call, input) => tool.run(call, input).catch(tell) }
}

export const agentTools = [fork, spawn, onboardTool, steps, send, retry, mergeTool].map(tellingOfBudgets)

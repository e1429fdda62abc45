import { posix } from 'node:path'
import {
  AnabranchError,
  type Branch,
  type Result as BranchResult,
  gitVariablesFrom,
  headline,
  toAnabranchError,
} from '@anabranch/core'
import type { ForkOptions, Handle, Reference, Result, Step, Task } from './api.ts'
import { parallel } from './parallel.ts'
import { approvalNeeded, type ScriptRun } from './run.ts'
import { type CheckedTask, checkOptions, checkTask, TASK_OPTIONS } from './task.ts'

/** Starts a task's branch in its turn, and resolves as `agent()` and `fork()` promise to. */
export function perform(
  script: ScriptRun,
  task: CheckedTask,
  start: () => Promise<Branch>,
): Promise<unknown> {
  return script.track(async () => {
    const started = await script.inOrder(() => {
      task.signal?.throwIfAborted()
      return start()
    })
    return outcomeOf(script, task, started)
  })
}

async function outcomeOf(script: ScriptRun, task: CheckedTask, started: Branch): Promise<unknown> {
  const branch = await script.waitFor(started.id, task.signal)
  if (!branch.result) task.signal?.throwIfAborted()
  const reject = (error: AnabranchError, result: BranchResult) =>
    Object.assign(error, { result, handle: new BranchHandle(script, task, branch, result, undefined) })
  const { result } = branch
  if (result?.verdict !== 'done') {
    const error = failureOf(branch)
    throw reject(
      error,
      result ?? { verdict: branch.approval ? 'blocked' : 'failed', summary: error.message, artifacts: [] },
    )
  }
  const output = await task.schema?.parse(result.output).catch((thrown: unknown) => {
    const error = toAnabranchError(thrown)
    throw reject(error, { ...result, verdict: 'failed', reason: error.toJSON() })
  })
  if (task.wantsHandle)
    return new BranchHandle(script, task, branch, result, task.schema ? output : result.output)
  return task.schema ? output : result.summary
}

function failureOf(branch: Branch): AnabranchError {
  const { number, label, status, result } = branch
  const name = `Branch ${number} (${label})`
  if (branch.approval) return approvalNeeded(branch)
  if (!result)
    return new AnabranchError('branch-stopped', `${name} was ${status}.`, {
      hint: 'Retry it through the handle on this error.',
    })
  const message = `${name} ${result.verdict === 'blocked' ? 'is blocked' : 'failed'}: ${result.reason?.message ?? result.summary}`
  const hint =
    result.reason?.hint ?? 'Catch this error, and use its handle to retry the branch or send it an answer.'
  return new AnabranchError(`branch-${result.verdict}`, message, { hint })
}

export class BranchHandle implements Handle {
  readonly id: string
  readonly number: string
  readonly label: string
  readonly text: string
  readonly costUsd: number | null
  readonly #script: ScriptRun
  readonly #task: CheckedTask
  #disposed = false

  constructor(
    script: ScriptRun,
    task: CheckedTask,
    branch: Branch,
    readonly result: Result,
    readonly output: unknown,
  ) {
    this.id = branch.id
    this.number = branch.number
    this.label = branch.label
    this.text = result.summary
    this.costUsd = branch.costUsd
    this.#script = script
    this.#task = task
  }

  get #client() {
    return this.#script.connection.client
  }

  /** What every request that starts work sends. */
  #caller() {
    if (this.#disposed) {
      throw new AnabranchError(
        'disposed-handle',
        `The handle of branch ${this.number} (${this.label}) has been disposed.`,
        {
          hint: 'Dispose of a handle only after its last fork has been asked for.',
        },
      )
    }
    return { environment: this.#script.connection.environment }
  }

  steps(): Promise<Step[]> {
    return this.#client.call('GET /branches/:branch/log', { params: { branch: this.id } })
  }

  async read(path: string): Promise<string> {
    const file = await this.#client.call('GET /steps/:step/file', {
      params: { step: this.id },
      query: { path: posix.normalize(path) },
    })
    return (
      file.text ?? (await this.#client.call('GET /objects/:hash', { params: { hash: file.hash } })).text()
    )
  }

  ref = (step?: Step): Reference => ({ $step: step?.id ?? this.id })

  file = (path: string): Reference => ({ $step: this.id, $file: path })

  fork = (async (prompt: string, options: ForkOptions = {}) => {
    const caller = this.#caller()
    const task = checkTask(prompt, options, this.#script.defaults, this.#task.signal)
    return perform(this.#script, task, async () => {
      const step = task.from === undefined ? this.id : await this.#stepNamed(task.from)
      const variants = [{ prompt, label: task.label, params: task.params }]
      const body = {
        variants,
        parent: this.id,
        agent: task.agent,
        model: task.model,
        options: task.options,
        origin: 'script' as const,
        ...caller,
      }
      const [fork] = await this.#client.call('POST /steps/:step/forks', { params: { step }, body })
      return fork as Branch
    })
  }) as Handle['fork']

  async #stepNamed(name: string): Promise<string> {
    const steps = await this.#client.call('GET /branches/:branch/log', { params: { branch: this.id } })
    const byId = steps.filter(({ id }) => name !== '' && id.startsWith(name))
    const step =
      steps.find((each) => each.name === name || each.alias === name) ??
      (byId.length === 1 ? byId[0] : undefined)
    if (step) return step.id
    throw new AnabranchError(
      'unknown-step',
      `Branch ${this.number} has no step "${headline(String(name))}".`,
      {
        hint: 'Give a name or an id from handle.steps().',
        kind: 'not-found',
      },
    )
  }

  onboard = (async (given: readonly Task[], { signal }: { signal?: AbortSignal } = {}) => {
    const script = this.#script
    const caller = this.#caller()
    const tasks = given.map((each) => {
      const { prompt, ...options } = typeof each === 'string' ? { prompt: each } : each
      checkOptions(options, TASK_OPTIONS)
      return checkTask(prompt, { ...options, signal }, script.defaults, this.#task.signal)
    })
    const described = tasks.map(({ prompt, label, options: { artifacts, schema, check } }) => ({
      prompt,
      label,
      artifacts,
      schema,
      check,
    }))
    const body = { tasks: described, origin: 'script' as const, ...caller }
    const hangUp = AbortSignal.any([script.closing, tasks[0]?.signal ?? script.closing])
    return script.track(async () => {
      const started = await script.inOrder(() =>
        script.approvingUnder(this.id, hangUp, (signal) =>
          this.#client.call('POST /steps/:step/onboarding', { params: { step: this.id }, body, signal }),
        ),
      )
      return parallel(tasks.map((task, index) => () => outcomeOf(script, task, started[index] as Branch)))
    })
  }) as Handle['onboard']

  async send(prompt: string): Promise<unknown> {
    const body = { prompt, ...this.#caller() }
    return perform(this.#script, this.#task, () =>
      this.#client.call('POST /branches/:branch/send', { params: { branch: this.id }, body }),
    )
  }

  async retry(): Promise<unknown> {
    // Scripts tell their tasks apart by label, so a retry keeps it.
    const body = { ...this.#caller(), label: this.label }
    return perform(this.#script, this.#task, () =>
      this.#client.call('POST /branches/:branch/retry', { params: { branch: this.id }, body }),
    )
  }

  apply: Handle['apply'] = async (options) => {
    const input = { params: { step: this.id }, body: { ...options, ...this.#caller() } }
    return this.#script.track(() => this.#client.call('POST /steps/:step/apply', input))
  }

  gitBranch: Handle['gitBranch'] = async (name, options = {}) => {
    const body = { ...options, name, gitVariables: gitVariablesFrom(process.env, options), ...this.#caller() }
    return this.#script.track(() =>
      this.#client.call('POST /steps/:step/git-branch', { params: { step: this.id }, body }),
    )
  }

  update: Handle['update'] = async (options) => {
    const input = { params: { branch: this.id }, body: { ...options, ...this.#caller() } }
    return this.#script.track(() => this.#client.call('POST /branches/:branch/update', input))
  }

  dispose(): void {
    if (this.#disposed) return
    this.#disposed = true
    // Only a hint to the server, which has nothing to free once the script has gone.
    const release = () => this.#client.call('POST /branches/:branch/release', { params: { branch: this.id } })
    this.#script.inOrder(release).catch(() => {})
  }

  [Symbol.dispose](): void {
    this.dispose()
  }
}

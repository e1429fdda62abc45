import { AnabranchError } from '@anabranch/core'
import { connectToOwner } from '../node/connection.ts'
import type { AgentOptions, Connection, ConnectOptions, Handle, MergeOptions } from './api.ts'
import { BranchHandle, perform } from './handle.ts'
import { parallel } from './parallel.ts'
import { type ScriptRun, scriptRun } from './run.ts'
import { checkOptions, checkTask } from './task.ts'

export async function connect(options: ConnectOptions = {}): Promise<Connection> {
  return connectionTo(scriptRun(await connectToOwner(), options, {}))
}

export function connectionTo(script: ScriptRun): Connection {
  async function agent(prompt: string, options: AgentOptions = {}) {
    const task = checkTask(prompt, options, script.defaults)
    if (task.from !== undefined) {
      throw new AnabranchError('unknown-option', 'agent() starts with no history, so it has no `from`.', {
        hint: 'Use handle.fork().',
      })
    }
    const { label, params, agent, model } = task
    return perform(script, task, () =>
      script.startRoot({ prompt, label, params, agent, model, options: task.options }),
    )
  }

  async function merge(target: Handle, sources: Handle | readonly Handle[], options: MergeOptions = {}) {
    checkOptions(options, ['prefer', 'takeAll', 'byLine', 'requireCheck', 'knowledge'])
    const { prefer, ...choices } = options
    const { client, environment } = script.connection
    const params = { branch: idOf(target) }
    const body = {
      sources: [sources].flat().map(idOf),
      prefer: prefer && idOf(prefer),
      ...choices,
      awaitCheck: true,
      environment,
    }
    const merge = await script.track(() =>
      script.inOrder(() =>
        client.call('POST /branches/:branch/merges', { params, body, signal: script.closing }),
      ),
    )
    if (merge.state === 'pending' && merge.conflicts.length === 0) {
      const failed = new AnabranchError('check-failed', 'The merged files do not pass the check.', {
        hint: `Nothing was changed. See why with \`anabranch resolve ${merge.id}\`.`,
        kind: 'conflict',
      })
      throw Object.assign(failed, { merge })
    }
    if (merge.conflicts.length === 0) return merge
    const error = new AnabranchError(
      'merge-conflict',
      `The merge conflicts in ${merge.conflicts.map(({ path }) => path).join(', ')}.`,
      {
        hint: `Nothing was changed. Pass \`prefer\` or \`takeAll\`, or settle it in the explorer or with \`anabranch resolve ${merge.id}\`.`,
        kind: 'conflict',
      },
    )
    throw Object.assign(error, { merge })
  }

  return { agent, parallel, merge, close: script.close } as Connection
}

function idOf(handle: unknown): string {
  if (handle instanceof BranchHandle) return handle.id
  throw new AnabranchError('not-a-handle', 'merge() takes handles.', {
    hint: 'Pass `fork: true` to the calls that made these branches.',
  })
}

import { openCalls } from '@anabranch/conversation'
import type { Environment, Frozen, ModelChoice, Settings, ToolDefinition } from '@anabranch/core'
import type { BranchHandle, Driver } from '@anabranch/graph'
import type { Provider } from '@anabranch/models'
import type { Store } from '@anabranch/store'
import { settingsOf } from './context/context.ts'
import { type ProjectFiles, systemText } from './context/system.ts'
import { createCallRunner } from './loop/calls.ts'
import { createToolbox } from './loop/toolbox.ts'
import { createMcp } from './mcp/servers.ts'
import { type Model, remoteModel, scriptedModel } from './model/model.ts'
import { ModelRegistry, type ModelRegistryOptions } from './model/registry.ts'
import { WEB_SEARCH } from './model/web-search.ts'
import { expandCommands } from './setup/on-demand.ts'
import { createSetups } from './setup/project.ts'

export interface AgentOptions {
  store: Pick<Store, 'spend' | 'home' | 'preferences' | 'events' | 'transaction'>
  /** The environment of the server's own process. */
  environment: Environment
  /** Models that need no server, by the provider's name in a run's settings. */
  scripts?: Record<string, Provider>
  models?: ModelRegistryOptions
}

export type Agent = ReturnType<typeof createAgent>

/** The built-in driver: a loop over a model and tools. */
export function createAgent({ store, environment, scripts = {}, ...options }: AgentOptions) {
  const models = new ModelRegistry(store, environment, options.models)
  const mcp = createMcp(store)
  const setups = createSetups(store)
  const tools = createToolbox(mcp, setups)
  const runCall = createCallRunner(tools, setups)
  const remote = remoteModel(models)

  function modelFor({ provider }: Frozen<Settings>): Model {
    const script = scripts[provider]
    return script ? scriptedModel(script) : remote
  }

  return {
    models,
    mcp,
    setups,
    /** The drivers for Claude Code and Codex offer some of these tools too. */
    tools: { definitions: tools.definitions, run: runCall },
    admit: (request) => modelFor(request.inherited).admit(request),
    ask: (branch, question, signal) => modelFor(settingsOf(branch)).ask(branch, question, signal),
    describeCall: tools.describe,

    /** Keeps no state of its own: the next thing to do always follows from the record. */
    async run(branch, signal) {
      for (;;) {
        signal.throwIfAborted()
        const head = branch.head()
        const [call] = head.record.detail.final ? [] : openCalls(head)
        // If a message is waiting, the call is skipped, and the checkpoint answers it as not run.
        if (call && !branch.hasMessages()) {
          const approval = await runCall(branch, call, signal)
          if (approval) return { type: 'needs-approval', approval }
          continue
        }
        await branch.checkpoint()
        if (branch.head().record.detail.final) return { type: 'turn-ended' }
        if (openCalls(branch.head()).length > 0) continue
        await expandCommands(setups, branch)
        await modelFor(settingsOf(branch)).takeTurn(branch, signal)
      }
    },

    async release({ id, status }) {
      // An MCP server keeps its state while its branch waits for an approval.
      if (status !== 'waiting') await mcp.pool.close((held) => held.branch === id)
    },

    /** Summarizes the context on request. Call it within the branch's lock. */
    compact: (branch: BranchHandle, signal: AbortSignal) =>
      modelFor(settingsOf(branch)).compact(branch, signal),

    /** A new run's settings. `setups.read` gives the project's own instructions. */
    settingsFor: (choice: ModelChoice, project: ProjectFiles, extra: ExtraTools = {}): Settings => ({
      ...choice,
      system: systemText(project),
      setup: project.setup?.files.length ? project.setup.files : undefined,
      tools: [...tools.definitions(), ...(extra.tools ?? [])],
      serverTools: extra.webSearch ? WEB_SEARCH : undefined,
    }),

    close: () => mcp.pool.close(),
  } satisfies Driver & Record<string, unknown>
}

type ExtraTools = { tools?: ToolDefinition[]; webSearch?: boolean }

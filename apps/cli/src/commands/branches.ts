import type { OwnerConnection } from '@anabranch/client/node'
import type { Branch } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import {
  optionsOf,
  type StartFlags,
  selectionOf,
  wholeNumber,
  withStartFlags,
} from '../invocation/options.ts'
import { describeBranch, noteUnheldBudget } from '../terminal/describe.ts'
import { follow, followOne } from '../terminal/follow.ts'
import { note, printResult, wantsJson } from '../terminal/output.ts'
import { OWN_TASK } from '../terminal/progress.ts'

const resumeRequest = ({ environment }: OwnerConnection, flags: StartFlags) => ({
  ...selectionOf(flags),
  options: optionsOf(flags),
  environment,
})

async function startBranch(flags: StartFlags, start: (connection: OwnerConnection) => Promise<Branch>) {
  const connection = await currentConnection()
  const branch = await followOne(connection, () => start(connection))
  noteUnheldBudget(flags.budget, [branch])
  printResult(branch, describeBranch)
}

/** On a root branch, `--budget` and `--max-steps` mean the run's, as they did when it was started. */
function continueBranch(
  branch: string,
  flags: StartFlags,
  start: (connection: OwnerConnection, body: ReturnType<typeof resumeRequest>) => Promise<Branch>,
) {
  const { budget: budgetUsd, maxSteps, ...others } = flags
  return startBranch(flags, async (connection) => {
    if (budgetUsd === undefined && maxSteps === undefined)
      return start(connection, resumeRequest(connection, flags))
    const { client } = connection
    const { run, parent, options } = await client.call('GET /branches/:branch', { params: { branch } })
    if (parent !== null || options.budgetUsd !== undefined || options.maxSteps !== undefined)
      return start(connection, resumeRequest(connection, flags))

    const before = await client.call('GET /runs/:run', { params: { run } })
    await client.call('PATCH /runs/:run', { params: { run }, body: { options: { budgetUsd, maxSteps } } })
    try {
      return await start(connection, resumeRequest(connection, others))
    } catch (error) {
      await client.call('PATCH /runs/:run', { params: { run }, body: { options: before.options } })
      throw error
    }
  })
}

export function addBranchCommands(program: Command) {
  withStartFlags(program.command('run'))
    .description('start a run on the current folder')
    .argument('<prompt>', 'or - to read it from standard input')
    .option('--no-project', 'start from an empty tree')
    .option('--label <name>', 'name the root branch')
    .option('--web-search', "let the run's branches search the web, through Anthropic")
    .option('--long-cache', 'keep the prompt cache for an hour, not five minutes')
    .action(
      (
        prompt: string,
        flags: StartFlags & { project: boolean; label?: string; longCache?: boolean; webSearch?: boolean },
      ) =>
        startBranch(flags, ({ client, environment }) => {
          const { artifacts, ...options } = optionsOf(flags)
          const body = {
            prompt,
            project: flags.project ? environment.folder : null,
            label: flags.label,
            options: { ...options, cacheTtl: flags.longCache ? ('1h' as const) : undefined },
            webSearch: flags.webSearch,
            branchOptions: { artifacts },
            task: OWN_TASK,
          }
          return client.call('POST /runs', { body: { ...body, ...selectionOf(flags), environment } })
        }),
    )

  withStartFlags(program.command('send'))
    .description('continue a branch, answer a blocked one, or steer a running one')
    .argument('<branch>')
    .argument('<prompt>', 'or - to read it from standard input')
    .action((branch: string, prompt: string, flags: StartFlags) =>
      continueBranch(branch, flags, ({ client }, body) =>
        client.call('POST /branches/:branch/send', { params: { branch }, body: { ...body, prompt } }),
      ),
    )

  withStartFlags(program.command('fork'))
    .description('fork after a step, once per prompt; with no prompt, go on from the step as it is')
    .argument('<step>')
    .argument('[prompts...]')
    .option('-n, --count <n>', 'forks per prompt', wholeNumber(1))
    .action(async (step: string, prompts: string[], flags: StartFlags & { count?: number }) => {
      const connection = await currentConnection()
      const { agent: agents = [undefined], ...shared } = flags
      const tasks = prompts.length > 0 ? prompts : [undefined]
      const variants = tasks.flatMap((prompt) => agents.map((agent) => ({ prompt, agent })))
      const body = { variants, count: flags.count, ...resumeRequest(connection, shared) }
      const forks = await follow(connection, () =>
        connection.client.call('POST /steps/:step/forks', { params: { step }, body }),
      )
      noteUnheldBudget(flags.budget, forks)
      printResult(forks, () => forks.map(describeBranch).join('\n\n'))
      if (forks.length > 1 && !wantsJson()) note('\nSee them side by side with `anabranch compare`.')
    })

  for (const [verb, description] of [
    ['retry', "fork again from a branch's fork point, with the same instruction"],
    ['resume', "go on from a branch's head"],
  ] as const) {
    withStartFlags(program.command(verb))
      .description(description)
      .argument('<branch>')
      .action((branch: string, flags: StartFlags) =>
        continueBranch(branch, flags, ({ client }, body) =>
          client.call(`POST /branches/:branch/${verb}`, { params: { branch }, body }),
        ),
      )
  }

  program
    .command('stop')
    .description("stop a branch and its agents' forks")
    .argument('<branch>')
    .action(async (branch: string) => {
      const { client } = await currentConnection()
      printResult(await client.call('POST /branches/:branch/stop', { params: { branch } }), describeBranch)
    })
}

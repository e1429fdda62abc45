import { type BudgetUse, counted, formatUsd } from '@anabranch/core'
import type { Command } from 'commander'
import { isRun } from '../session/ids.ts'
import { dollars, wholeNumber } from '../session/options.ts'
import { withSession } from '../session/session.ts'
import { describeBranch } from '../terminal/describe.ts'
import { note, printResult, table } from '../terminal/output.ts'

const NO_LIMIT = 'none'

// Commander would turn a parsed null into an empty string, so the word is kept until the request is made.
const orNone = (parse: (text: string) => number) => (text: string) =>
  text === NO_LIMIT ? NO_LIMIT : parse(text)

type Limit = number | typeof NO_LIMIT | undefined

const limitOf = (flag: Limit) => (flag === NO_LIMIT ? null : flag)

const describeLimits = ({ budgetUsd, maxSteps }: Pick<BudgetUse, 'budgetUsd' | 'maxSteps'>) =>
  [
    budgetUsd === null ? 'No limit in dollars' : `A budget of ${formatUsd(budgetUsd)}`,
    maxSteps === null ? 'no limit on steps.' : `a limit of ${counted(maxSteps, 'step')}.`,
  ].join(', and ')

export function addModelCommands(program: Command) {
  program
    .command('models')
    .description('list the models of the servers that are set up, with prices per million tokens')
    .action(() =>
      withSession(async ({ client, environment }) => {
        const { models, problems } = await client.call('POST /models/list', { body: { environment } })
        for (const { message, hint } of problems) note(`${message}\n${hint}`)
        const rows = models.map(({ id, provider, price, contextWindow }) => [
          id,
          provider,
          price ? `$${price.input} in, $${price.output} out` : 'price unknown',
          contextWindow === null ? '' : counted(contextWindow, 'token'),
        ])
        printResult(
          models,
          () => table(rows) || 'No models. Set ANTHROPIC_API_KEY, or open Settings in the explorer.',
        )
      }),
    )

  program
    .command('budget')
    .description('show or change the limits of a run, or of a branch with its forks')
    .argument('<run-or-branch>')
    .option('--budget <usd>', `dollars, or "${NO_LIMIT}"`, orNone(dollars))
    .option('--max-steps <n>', `steps, or "${NO_LIMIT}"`, orNone(wholeNumber(1)))
    .action((id: string, flags: { budget?: Limit; maxSteps?: Limit }) =>
      withSession(async ({ client }) => {
        const body = { options: { budgetUsd: limitOf(flags.budget), maxSteps: limitOf(flags.maxSteps) } }
        const { options } = isRun(id)
          ? await client.call('PATCH /runs/:run', { params: { run: id }, body })
          : await client.call('PATCH /branches/:branch', { params: { branch: id }, body })
        const { budgetUsd = null, maxSteps = null } = options
        printResult({ budgetUsd, maxSteps }, describeLimits)
      }),
    )

  program
    .command('compact')
    .description("replace a branch's context with a summary; its earlier steps stay forkable")
    .argument('<branch>')
    .action((branch: string) =>
      withSession(async ({ client, environment }) => {
        const input = { params: { branch }, body: { environment } }
        printResult(await client.call('POST /branches/:branch/compact', input), describeBranch)
      }),
    )
}

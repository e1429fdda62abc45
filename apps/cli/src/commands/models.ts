import { type BudgetUse, counted, formatUsd, type ModelOverride } from '@anabranch/core'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { isRun } from '../invocation/ids.ts'
import { dollars, wholeNumber } from '../invocation/options.ts'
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

function price(text: string) {
  const rates = text.split(',').map((rate) => (rate.trim() ? Number(rate) : Number.NaN))
  const [input, output, cacheRead, cacheWrite, cacheWrite1h] = rates
  const areRates = rates.length <= 5 && rates.every((rate) => Number.isFinite(rate) && rate >= 0)
  if (areRates && input !== undefined && output !== undefined)
    return { input, output, cacheRead, cacheWrite, cacheWrite1h }
  throw new InvalidArgumentError('Give from two to five prices, such as 4,20 or 4,20,0.2,5,8.')
}

const describePrice = ({ input, output }: { input: number; output: number }) => `$${input} in, $${output} out`

const describeOverride = ({ price, contextWindow, maxOutput, api }: ModelOverride) =>
  table([
    ['price', price ? describePrice(price) : 'not set'],
    ['context window', contextWindow ? counted(contextWindow, 'token') : 'not set'],
    ['longest reply', maxOutput ? counted(maxOutput, 'token') : 'not set'],
    ['API', api ?? 'not set'],
  ])

export function addModelCommands(program: Command) {
  program
    .command('models')
    .description('list the models of the servers that are set up, with prices per million tokens')
    .action(async () => {
      const { client, environment } = await currentConnection()
      const { models, problems } = await client.call('POST /models/list', { body: { environment } })
      for (const { message, hint } of problems) note(`${message}\n${hint}`)
      const rows = models.map(({ id, provider, price, contextWindow }) => [
        id,
        provider,
        price ? describePrice(price) : 'price unknown',
        contextWindow === null ? '' : counted(contextWindow, 'token'),
      ])
      printResult(
        models,
        () => table(rows) || 'No models. Set ANTHROPIC_API_KEY, or open Settings in the explorer.',
      )
    })

  program
    .command('model')
    .description("show or set your own prices and limits for a model, which count instead of its server's")
    .argument('<model>')
    .option(
      '--price <in,out>',
      'dollars per million tokens: input, output, then cache read and writes',
      price,
    )
    .option('--context-window <tokens>', 'the size of its window', wholeNumber(1000))
    .option('--max-output <tokens>', 'the longest reply to ask for', wholeNumber(256))
    .addOption(new Option('--api <api>', "which of OpenAI's APIs to use").choices(['chat', 'responses']))
    .option('--reset', 'first forget what you set before')
    .action(async (model: string, flags: ModelOverride & { reset?: boolean }) => {
      const { client } = await currentConnection()
      const { price, contextWindow, maxOutput, api, reset } = flags
      const given = Object.entries({ price, contextWindow, maxOutput, api }).filter(([, value]) => value)
      const { overrides } = await client.call('GET /models/settings')
      const kept = !reset && Object.hasOwn(overrides, model) ? overrides[model] : {}
      const override = { ...kept, ...Object.fromEntries(given) }
      if (reset || given.length > 0) {
        await client.call('PATCH /models/settings', { body: { overrides: { [model]: override } } })
      }
      printResult(override, describeOverride)
    })

  program
    .command('budget')
    .description('show or change the limits of a run, or of a branch with its forks')
    .argument('[run-or-branch]')
    .option('--budget <usd>', `dollars, or "${NO_LIMIT}"`, orNone(dollars))
    .option('--max-steps <n>', `steps, or "${NO_LIMIT}"`, orNone(wholeNumber(1)))
    .action(async (id: string, flags: { budget?: Limit; maxSteps?: Limit }) => {
      const { client } = await currentConnection()
      const body = { options: { budgetUsd: limitOf(flags.budget), maxSteps: limitOf(flags.maxSteps) } }
      const { options } = isRun(id)
        ? await client.call('PATCH /runs/:run', { params: { run: id }, body })
        : await client.call('PATCH /branches/:branch', { params: { branch: id }, body })
      const { budgetUsd = null, maxSteps = null } = options
      printResult({ budgetUsd, maxSteps }, describeLimits)
    })

  program
    .command('compact')
    .description("replace a branch's context with a summary; its earlier steps stay forkable")
    .argument('<branch>')
    .action(async (branch: string) => {
      const { client, environment } = await currentConnection()
      const input = { params: { branch }, body: { environment } }
      printResult(await client.call('POST /branches/:branch/compact', input), describeBranch)
    })
}

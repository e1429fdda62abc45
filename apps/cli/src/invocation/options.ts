import {
  type AgentName,
  AnabranchError,
  type BranchOptions,
  EXTERNAL_AGENT_NAMES,
  type ModelSelection,
} from '@anabranch/core'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { askToSendIgnored } from './send-ignored.ts'

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (text: string) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN
    if (value >= least && value <= most) return value
    const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`
    throw new InvalidArgumentError(`Give a whole number, ${range}.`)
  }

export function dollars(text: string) {
  const value = Number(text.replace(/^\$/, '') || Number.NaN)
  if (Number.isFinite(value) && value >= 0) return value
  throw new InvalidArgumentError('Give an amount in dollars, such as 2.50.')
}

/** An empty value is usually a shell variable that was never set. */
function someText(text: string) {
  if (/\S/.test(text)) return text
  throw new InvalidArgumentError('It cannot be empty.')
}

const repeated = (text: string, earlier: string[] = []) => [...earlier, someText(text)]

const AGENTS: AgentName[] = ['builtin', ...EXTERNAL_AGENT_NAMES]

function agentNames(text: string, earlier: AgentName[] = []) {
  const agent = AGENTS.find((name) => name === text)
  if (agent) return [...earlier, agent]
  throw new InvalidArgumentError(`Give one of ${AGENTS.join(', ')}.`)
}

export interface StartFlags extends Omit<ModelSelection, 'agent'> {
  agent?: AgentName[]
  budget?: number
  maxSteps?: number
  check?: string
  repeat?: number
  checkRetries?: number
  plan?: boolean
  artifact?: string[]
  network?: boolean
  /** False for `--no-setup`. */
  setup?: string | false
  allowHost?: string[]
  allowRegistries?: boolean
  env?: string[]
  hide?: string[]
  image?: string
  workers?: string
  sendIgnored?: boolean
  yes?: boolean
}

/** The flags of every command that starts branches. */
export const withStartFlags = (command: Command) =>
  command
    .option('--agent <name>', `${AGENTS.join(', ')}; on fork it may be repeated`, agentNames)
    .option('--model <name>', 'the model to use', someText)
    .addOption(
      new Option('--provider <protocol>', "the model server's protocol").choices(['anthropic', 'openai']),
    )
    .addOption(
      new Option('--effort <level>', 'how hard the model thinks').choices([
        'low',
        'medium',
        'high',
        'xhigh',
        'max',
      ]),
    )
    .option('--budget <usd>', 'block once this much is spent', dollars)
    .option('--max-steps <n>', 'block after this many steps', wholeNumber(1))
    .option('--check <command>', 'a command that must pass for the verdict to be done', someText)
    .option('--repeat <n>', 'how often to run the check', wholeNumber(1, 1000))
    .option('--check-retries <n>', 'how often a failed check goes back to the agent', wholeNumber(0, 100))
    .option('--plan', 'read and run but change nothing, and end with options to fork')
    .option('--no-plan', 'let a branch that was planning change files')
    .option('--artifact <path>', 'a file that must exist at the end; may be repeated', repeated)
    .option('--network', 'let sandboxed commands use the network')
    .option('--allow-host <host>', 'let them reach this host; may be repeated', repeated)
    .option('--allow-registries', 'let them reach the package registries that your tools are set up for')
    .option('--setup <command>', 'run this when a merge or update changes a dependency manifest', someText)
    .option('--no-setup', "forget the project's setup command")
    .option('--env <name>', 'pass a variable, masked in output and never recorded; may be repeated', repeated)
    .option(
      '--hide <glob>',
      'keep files from the file tools and mask their values; may be repeated',
      repeated,
    )
    .option('--image <name>', 'run commands in a container of this image, with Docker or Podman', someText)
    .option(
      '--workers <kubernetes:n>',
      "run commands in up to n pods, in kubectl's current context",
      someText,
    )
    .option('--send-ignored', "let the project's ignored files go to the cluster, now and later")
    .option('--no-send-ignored', 'keep them on this machine')
    .hook('preAction', askToSendIgnored)
    .option('-y, --yes', 'do not ask before MCP calls, or before commands that have no sandbox')

export function selectionOf({
  agent: [agent, ...more] = [],
  provider,
  model,
  effort,
}: StartFlags): ModelSelection {
  if (more.length === 0) return { agent, provider, model, effort }
  throw new AnabranchError('several-agents', 'One branch has one agent.', {
    hint: 'Only `fork` takes several.',
  })
}

export const optionsOf = (flags: StartFlags) =>
  ({
    budgetUsd: flags.budget,
    maxSteps: flags.maxSteps,
    check: flags.check,
    repeat: flags.repeat,
    checkRetries: flags.checkRetries,
    plan: flags.plan,
    artifacts: flags.artifact,
    network: flags.network,
    setup: flags.setup === false ? null : flags.setup,
    allowHosts: flags.allowHost,
    allowRegistries: flags.allowRegistries,
    env: flags.env,
    hide: flags.hide,
    image: flags.image,
    workers: flags.workers,
    sendIgnored: flags.sendIgnored,
    autoApprove: flags.yes,
  }) satisfies BranchOptions

export const includeIgnoredOption = () =>
  new Option(
    '--include-ignored <path>',
    'let out a file or directory that the project ignores; repeat it, or give . for all',
  ).argParser((path, earlier: string[] = []) => [...earlier, path])

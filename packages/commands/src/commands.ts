import type { BranchId, Environment, Files, ObjectStore, RunId } from '@anabranch/core'
import type { Abilities, Command, CommandOutcome, Scope, Workspace } from '@anabranch/workspace'
import { type Resolver, systemResolver } from './network/addresses.ts'
import { createGateway } from './network/gateway.ts'
import type { Route } from './network/rule.ts'
import { checkNoKeys, placementOf } from './placement.ts'
import type { CommandOwner, Rules, RulesOf } from './rules/rules.ts'
import { createMask, type Mask } from './secrets/mask.ts'
import { createSecrets } from './secrets/secrets.ts'
import { passedVariables } from './secrets/variables.ts'
import { agentView } from './secrets/view.ts'

interface Overrides {
  network?: boolean
  /** By default, that of whoever last started the branch. */
  environment?: Environment
}

/** What any process of a branch is given, and how its output must be masked. */
export interface Access extends Pick<Command, 'network' | 'variables' | 'hostSockets' | 'placement'> {
  readonly mask: Mask
  readonly hints: readonly string[]
}

type CommandRequest = Overrides &
  Pick<Command, 'command' | 'timeoutMs' | 'discard' | 'signal' | 'onOutput' | 'onQueued'>

interface CommandsOptions {
  workspace: Workspace
  objects: ObjectStore
  rulesOf: RulesOf
  /** The owner as it is stored now. */
  reload(owner: CommandOwner): CommandOwner
  onRefusal(run: RunId): void
  resolver?: Resolver
}

export type Commands = ReturnType<typeof createCommands>

/** Runs a branch's processes under its rules: where they run, what they get and reach, and what they may show. */
export function createCommands({
  workspace,
  objects,
  rulesOf,
  reload,
  onRefusal,
  resolver,
}: CommandsOptions) {
  // The rules are read anew, so a host that is allowed or taken away counts for running services too.
  const gateway = createGateway((owner) => rulesOf(reload(owner)), resolver ?? systemResolver, onRefusal)
  const secrets = createSecrets(objects, workspace, rulesOf)

  const abilitiesUnder = ({ image, workers }: Rules['options']): Abilities =>
    image || workers ? { confinesFiles: true, privateNetwork: true } : workspace.can

  /** `checkout` is the branch of the scope that the processes run in, where that is not the owner. */
  async function access(
    owner: CommandOwner,
    files: Files,
    overrides: Overrides & { checkout?: BranchId } = {},
  ): Promise<Access> {
    const rules = rulesOf(owner)
    const { options, environment: usual } = rules
    const { environment = usual, network = options.network, checkout = owner.id } = overrides
    const passed = passedVariables(options.env, [environment, usual])
    if (options.workers) checkNoKeys(passed.values, [environment, usual])
    const needsProxy = checkout && !network && abilitiesUnder(options).privateNetwork
    const proxy = needsProxy ? await gateway.admit(checkout, { owner, environment }) : undefined
    return {
      network,
      placement: placementOf(options),
      hostSockets: proxy?.hostSockets,
      variables: { ...environment.shell, ...proxy?.variables, ...passed.values },
      mask: createMask([...(await secrets.load(owner, files, rules)), ...passed.secrets]),
      hints: passed.missing.map(
        (name) =>
          `${name} is not set here. Its value is never stored, so the user must pass it again with --env ${name}.`,
      ),
    }
  }

  /** A refused name could itself hold a secret. */
  const takeRefusals = (checkout: BranchId, mask: Mask) =>
    gateway.takeRefusals(checkout).filter(({ message }) => mask.text(message) === message)

  /** Runs a command with its branch's variables and network, and masks secrets in all that it prints. */
  async function run(
    owner: CommandOwner,
    scope: Scope,
    files: Files,
    { environment, network, ...command }: CommandRequest,
  ): Promise<CommandOutcome> {
    const checkout = scope.branch
    const { mask, hints, ...given } = await access(owner, files, { environment, network, checkout })
    const stream = command.onOutput && mask.stream(command.onOutput)
    try {
      const outcome = await workspace.run(scope, files, {
        ...command,
        ...given,
        mask,
        onOutput: stream?.write,
      })
      return {
        ...outcome,
        output: mask.text(outcome.output),
        hints: [...outcome.hints, ...hints],
        notices: [...outcome.notices, ...takeRefusals(checkout, mask)],
      }
    } finally {
      stream?.end()
      if (checkout !== owner.id) gateway.dismiss(checkout)
      // A command beside the branch has started copies of its services, which nothing will use again.
      if (checkout !== owner.id && !command.discard) await workspace.openCheckout(checkout)?.close()
    }
  }

  return {
    gateway,
    access,
    run,
    takeRefusals,
    abilities: (owner: CommandOwner) => abilitiesUnder(rulesOf(owner).options),
    /** How many of a branch's checks may run at once on its workers. Null where they would share this machine. */
    checksAtOnce: (owner: CommandOwner) => workspace.checksAtOnce(placementOf(rulesOf(owner).options)),
    /** For requests that this process makes on a branch's behalf. Throws unless the branch may reach the URL. */
    async checkUrl(owner: CommandOwner, url: URL): Promise<Route> {
      const { options, environment } = rulesOf(owner)
      return options.network ? {} : gateway.route({ owner, environment }, url)
    },
    /** The files as the owner's agent may see them. `branch` is a child, when these are its files. */
    view: (owner: CommandOwner, files: Files, branch: BranchId) =>
      agentView({ workspace, secrets }, owner, rulesOf(owner), files, branch),
    /** Hides the secrets that the owner's commands and views have met so far. */
    mask: (owner: CommandOwner) => createMask(secrets.of(owner)),
    /** Masks a note to the agent that quotes from these files. */
    async maskNote(owner: CommandOwner, text: string, quoted: readonly Files[]) {
      const found = secrets.of(owner)
      for (const files of quoted) found.push(...(await secrets.load(owner, files)))
      return createMask(found).text(text)
    },
    close: gateway.close,
  }
}

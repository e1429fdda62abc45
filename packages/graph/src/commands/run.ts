import type { BranchId, Environment, Files } from '@anabranch/core'
import type { Command, CommandOutcome, Scope } from '@anabranch/workspace'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import type { Route } from '../network/rule.ts'
import { optionsOf } from '../record/branch-info.ts'
import type { CommandOwner } from '../record/owner.ts'
import { createMask, type Mask } from '../secrets/mask.ts'
import { passedVariables } from '../secrets/variables.ts'
import { abilitiesOf, checkNoKeys, placementOf } from './placement.ts'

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

export const usualEnvironment = (kernel: Kernel, { id }: CommandOwner) => environmentOf(kernel, id && { id })

/** `checkout` is the branch of the scope that the processes run in, where that is not the owner. */
export async function accessOf(
  kernel: Kernel,
  owner: CommandOwner,
  files: Files,
  overrides: Overrides & { checkout?: BranchId } = {},
): Promise<Access> {
  const options = optionsOf(kernel, owner)
  const usual = usualEnvironment(kernel, owner)
  const { environment = usual, network = options.network } = overrides
  const { values, secrets, missing } = passedVariables(options.env, [environment, usual])
  if (options.workers) checkNoKeys(values, [environment, usual])
  const { checkout = owner.id } = overrides
  const needsProxy = checkout && !network && abilitiesOf(kernel, owner).privateNetwork
  const proxy = needsProxy ? await kernel.gateway.admit(checkout, { owner, environment }) : undefined
  return {
    network,
    placement: placementOf(kernel, owner),
    hostSockets: proxy?.hostSockets,
    variables: { ...environment.shell, ...proxy?.variables, ...values },
    mask: createMask([...(await kernel.secrets.load(kernel, owner, files)), ...secrets]),
    hints: missing.map(
      (name) =>
        `${name} is not set here. Its value is never stored, so the user must pass it again with --env ${name}.`,
    ),
  }
}

/** A refused name could itself hold a secret. */
export const takeRefusals = (kernel: Kernel, checkout: BranchId, mask: Mask) =>
  kernel.gateway.takeRefusals(checkout).filter(({ message }) => mask.text(message) === message)

export type CommandRequest = Overrides &
  Pick<Command, 'command' | 'timeoutMs' | 'discard' | 'signal' | 'onOutput' | 'onQueued'>

/** Runs a command with its branch's variables and network, and masks secrets in all that it prints. */
export async function runCommand(
  kernel: Kernel,
  owner: CommandOwner,
  scope: Scope,
  files: Files,
  { environment, network, ...command }: CommandRequest,
): Promise<CommandOutcome> {
  const checkout = scope.branch
  const { mask, hints, ...access } = await accessOf(kernel, owner, files, { environment, network, checkout })
  const stream = command.onOutput && mask.stream(command.onOutput)
  try {
    const outcome = await kernel.workspace.run(scope, files, {
      ...command,
      ...access,
      mask,
      onOutput: stream?.write,
    })
    return {
      ...outcome,
      output: mask.text(outcome.output),
      hints: [...outcome.hints, ...hints],
      notices: [...outcome.notices, ...takeRefusals(kernel, checkout, mask)],
    }
  } finally {
    stream?.end()
    if (checkout !== owner.id) kernel.gateway.dismiss(checkout)
    // A command beside the branch has started copies of its services, which nothing will use again.
    if (checkout !== owner.id && !command.discard) await kernel.workspace.openCheckout(checkout)?.close()
  }
}

/** For requests that this process makes on a branch's behalf. Throws unless the branch may reach the URL. */
export async function checkUrl(kernel: Kernel, owner: CommandOwner, url: URL): Promise<Route> {
  if (optionsOf(kernel, owner).network) return {}
  return kernel.gateway.route({ owner, environment: usualEnvironment(kernel, owner) }, url)
}

import type { BranchRecord, Environment, Files } from '@anabranch/core'
import type { Command, CommandOutcome, Scope } from '@anabranch/workspace'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { createMask, type Mask } from '../secrets/mask.ts'
import { passedVariables } from '../secrets/variables.ts'

/** The branch whose options a command runs under. Where that is gone, the run's with empty `options`. */
export type CommandOwner = Pick<BranchRecord, 'run' | 'options'> & Partial<Pick<BranchRecord, 'id'>>

interface Overrides {
  network?: boolean
  /** By default, that of whoever last started the branch. */
  environment?: Environment
}

/** What any process of a branch is given, and how its output must be masked. */
export interface Access extends Pick<Command, 'network' | 'variables'> {
  readonly mask: Mask
  readonly hints: readonly string[]
}

export async function accessOf(
  kernel: Kernel,
  owner: CommandOwner,
  _files: Files,
  overrides: Overrides = {},
): Promise<Access> {
  const options = optionsOf(kernel, owner)
  const usual = environmentOf(kernel, owner.id && { id: owner.id })
  const { environment = usual, network = options.network } = overrides
  const { values, secrets, missing } = passedVariables(options.env, [environment, usual])
  return {
    network,
    variables: { ...environment.shell, ...values },
    mask: createMask(secrets),
    hints: missing.map(
      (name) =>
        `${name} is not set here. Its value is never stored, so the user must pass it again with --env ${name}.`,
    ),
  }
}

export type CommandRequest = Overrides &
  Pick<Command, 'command' | 'timeoutMs' | 'discard' | 'signal' | 'onOutput'>

/** Runs a command with its branch's variables and network, and masks secrets in all that it prints. */
export async function runCommand(
  kernel: Kernel,
  owner: CommandOwner,
  scope: Scope,
  files: Files,
  { environment, network, ...command }: CommandRequest,
): Promise<CommandOutcome> {
  const { mask, hints, ...access } = await accessOf(kernel, owner, files, { environment, network })
  const stream = command.onOutput && mask.stream(command.onOutput)
  const outcome = await kernel.workspace
    .run(scope, files, { ...command, ...access, onOutput: stream?.write })
    .finally(stream?.end)
  return { ...outcome, output: mask.text(outcome.output), hints: [...outcome.hints, ...hints] }
}

import type { BranchRecord, Environment, Files, PromptBlock, RunId } from '@anabranch/core'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import type { CommandOwner } from '../record/owner.ts'
import { createMask, type Secret } from '../secrets/mask.ts'
import { passedNames, passedVariables } from '../secrets/variables.ts'

export function secretsOf(kernel: Kernel, branch: BranchRecord): Secret[] {
  const { secrets } = passedVariables(optionsOf(kernel, branch).env, [environmentOf(kernel, branch)])
  return [...kernel.secrets.of(branch), ...secrets]
}

/** A secret can reach any tool's result, as through a file that a command wrote it to. */
export function maskBlocks(kernel: Kernel, branch: BranchRecord, blocks: readonly PromptBlock[]) {
  const mask = createMask(secretsOf(kernel, branch))
  return blocks.map((block) => (block.type === 'text' ? { ...block, text: mask.text(block.text) } : block))
}

/** Masks a note to the agent that quotes from these files. */
export async function maskNote(kernel: Kernel, owner: CommandOwner, text: string, quoted: readonly Files[]) {
  const environment = environmentOf(kernel, owner.id && { id: owner.id })
  const { secrets } = passedVariables(optionsOf(kernel, owner).env, [environment])
  for (const files of quoted) secrets.push(...(await kernel.secrets.load(kernel, owner, files)))
  return createMask(secrets).text(text)
}

/** The values that a run's branches were given with `env`, as far as the server or the caller still has them. */
export function passedInRun(kernel: Kernel, run: RunId, caller?: Environment): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>()
  for (const branch of passedNames(kernel).length > 0 ? kernel.store.branches.ofRun(run) : []) {
    for (const environment of [environmentOf(kernel, branch), ...(caller ? [caller] : [])]) {
      const { values } = passedVariables(optionsOf(kernel, branch).env, [environment])
      for (const [name, value] of Object.entries(values))
        found.set(name, (found.get(name) ?? new Set<string>()).add(value))
    }
  }
  return found
}

import { type BranchId, type Files, newBranchId, type ObjectStore } from '@anabranch/core'
import type { Workspace } from '@anabranch/workspace'
import type { CommandOwner, RulesOf } from '../rules/rules.ts'
import { hiddenValues } from './hidden-files.ts'
import type { Secret } from './mask.ts'
import { passedVariables } from './variables.ts'

export type Secrets = ReturnType<typeof createSecrets>

/** The values of each branch's hidden files. They are kept in memory only, and a branch's list only grows. */
export function createSecrets(objects: ObjectStore, workspace: Workspace, rulesOf: RulesOf) {
  const known = new Map<BranchId | undefined, Map<string, Secret>>()
  const read = hiddenValues(objects, workspace)
  const loaded = ({ id }: CommandOwner) => [...(known.get(id)?.values() ?? [])]
  return {
    /** Those of the last `load`, and the values of the owner's variables. */
    of(owner: CommandOwner): Secret[] {
      const { options, environment } = rulesOf(owner)
      return [...loaded(owner), ...passedVariables(options.env, [environment]).secrets]
    },
    async load(owner: CommandOwner, files: Files, { run, options } = rulesOf(owner)): Promise<Secret[]> {
      if (options.hide.length === 0) {
        known.delete(owner.id)
        return []
      }
      const scope = { run: run.id, project: run.project, branch: owner.id ?? newBranchId() }
      const found = await read(run, scope, files, options.hide)
      if (!owner.id) return found
      known.set(owner.id, new Map([...found, ...loaded(owner)].map((secret) => [secret.value, secret])))
      return loaded(owner)
    },
  }
}

import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { asFileName, type Context } from '../api/context.ts'
import type { Command, Scope } from '../api/types.ts'
import { removeAll } from '../disk/entries.ts'
import { freePort } from './free-port.ts'
import { commandVariables, type Variables } from './variables.ts'

/** What a branch keeps between its commands, outside its files: a temporary folder and a port. */
export interface BranchHosts {
  prepare(
    scope: Scope,
    command: Command,
    sharesNetwork: boolean,
  ): Promise<{ folder: string; variables: Variables }>
  release(scope: Scope): Promise<void>
}

export function branchHosts(context: Context): BranchHosts {
  const ports = new Map<string, number>()
  const folderOf = (scope: Scope) => join(context.scratch, asFileName(scope.branch))
  return {
    async prepare(scope, command, sharesNetwork) {
      const folder = folderOf(scope)
      mkdirSync(join(folder, 'tmp'), { recursive: true })
      const variables = commandVariables(command.variables)
      if (!sharesNetwork) return { folder, variables }
      const port = ports.get(scope.branch) ?? (await freePort(new Set(ports.values())))
      ports.set(scope.branch, port)
      return { folder, variables: { ...variables, PORT: String(port) } }
    },
    async release(scope) {
      ports.delete(scope.branch)
      await removeAll(folderOf(scope))
    },
  }
}

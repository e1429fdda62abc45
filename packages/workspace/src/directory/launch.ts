import { join } from 'node:path'
import type { Command, Scope } from '../api/types.ts'
import { swapInText } from '../disk/path-swap.ts'
import type { StoredOrigin } from '../project/origin.ts'
import { objectsInSandbox, type Sandbox } from '../sandbox/sandbox.ts'
import { type Execution, execute } from '../shell/execute.ts'
import type { BranchHosts } from '../shell/host.ts'
import { watchForStrays } from '../shell/strays.ts'
import { findShell } from '../shell/variables.ts'
import type { Checkout } from './checkouts.ts'

/** How the directory runner starts a command in a checkout. */
export interface Launcher {
  /** Commands see the checkout at the project's own path. */
  readonly atProjectPath: boolean
  /** Where a command finds one of the user's git object folders. */
  objectsAt(folder: string): string
  launch(scope: Scope, origin: StoredOrigin, checkout: Checkout, command: Command): Promise<Execution>
}

/** With no sandbox, the project's path becomes the checkout's on the way in, and back on the way out. */
export function plainLauncher(hosts: BranchHosts): Launcher {
  return {
    atProjectPath: false,
    objectsAt: (folder) => folder,
    async launch(scope, _origin, checkout, command) {
      const host = await hosts.prepare(scope, command, true)
      const inward = (text: string) => (checkout.inward ? swapInText(text, checkout.inward) : text)
      const variables = {
        ...Object.fromEntries(Object.entries(host.variables).map(([name, value]) => [name, inward(value)])),
        PWD: checkout.alias ?? checkout.root,
        TMPDIR: join(host.folder, 'tmp'),
        // The data folder may lie in a repository, which git must not take for the branch's.
        GIT_CEILING_DIRECTORIES: checkout.folder,
      }
      const leftStrays = await watchForStrays()
      return execute({
        ...command,
        variables,
        command: inward(command.command),
        shell: findShell(host.variables),
        folder: checkout.root,
        swap: checkout.outward,
        async onEnded(leader) {
          checkout.hasStrays ||= await leftStrays(leader)
        },
      })
    },
  }
}

export function sandboxLauncher(sandbox: Sandbox): Launcher {
  return {
    atProjectPath: true,
    objectsAt: objectsInSandbox,
    launch: (scope, origin, { root }, command) =>
      sandbox({ scope, origin, command, files: ['--bind', root] }),
  }
}

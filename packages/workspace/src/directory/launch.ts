import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Abilities } from '../api/checkout.ts'
import type { Scope } from '../api/types.ts'
import { swapInText } from '../disk/path-swap.ts'
import { temporaryAliasOf } from '../layers/homes.ts'
import type { Host } from '../layers/runner.ts'
import { CONFINED, objectsInSandbox, type Sandbox } from '../sandbox/sandbox.ts'
import { dial, reservePort } from '../shell/ports.ts'
import { watchForStrays } from '../shell/strays.ts'
import { commandVariables } from '../shell/variables.ts'

/** How the directory runner starts processes. */
export interface Launcher {
  readonly can: Abilities
  /** Where a command finds one of the user's git object folders. */
  objectsAt(folder: string): string
  open(scope: Scope): Promise<Host>
  close(): Promise<void>
}

/** With no sandbox, the project's path becomes the directory's on the way in, and back on the way out. */
export const plainLauncher: Launcher = {
  can: { confinesFiles: false, privateNetwork: false },
  objectsAt: (folder) => folder,
  async open() {
    const { port, release } = await reservePort()
    let temporary: string | undefined
    return {
      port,
      async prepare({ project, home }, options) {
        const { root, source, ceiling = root, inward, outward, onStrays } = project.place()
        const own = home.place().root
        mkdirSync(join(own, 'tmp'), { recursive: true })
        home.scaffolding.add('tmp')
        if (temporary === undefined) {
          const alias = temporaryAliasOf(basename(dirname(own)))
          symlinkSync(join(own, 'tmp'), alias)
          temporary = alias
        }
        const given = Object.entries(commandVariables(options.variables))
        const variables = {
          ...Object.fromEntries(
            given.map(([name, value]) => [name, inward ? swapInText(value, inward) : value]),
          ),
          PORT: `${port}`,
          PWD: source,
          TMPDIR: temporary,
          // The data folder may lie in a repository, which git must not take for the branch's.
          GIT_CEILING_DIRECTORIES: ceiling,
        }
        const leftStrays = await watchForStrays()
        return {
          folder: root,
          variables,
          inward,
          swap: outward,
          async onEnded(leader) {
            if (await leftStrays(leader)) onStrays?.()
          },
        }
      },
      connect: dial,
      async close() {
        release()
        if (temporary) rmSync(temporary, { force: true })
      },
    }
  },
  close: async () => {},
}

export const sandboxLauncher = (sandbox: Sandbox): Launcher => ({
  ...sandbox,
  can: CONFINED,
  objectsAt: objectsInSandbox,
})

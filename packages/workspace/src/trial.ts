import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { toAnabranchError } from '@anabranch/core'
import { type Context, newScratchFolder } from './api/context.ts'
import { namesIn } from './disk/entries.ts'
import { mountOverlay } from './overlay/mount.ts'
import { systemMounts } from './sandbox/mounts.ts'
import { type Namespace, openNamespace } from './sandbox/namespace.ts'
import { isolation } from './sandbox/sandbox.ts'
import { execute } from './shell/execute.ts'
import { SYSTEM_PATH } from './shell/variables.ts'

const AT = '/trial'

type Attempt = (mounts: string[], command: string) => Promise<void>

/** Returns why `work` failed, or null. */
async function trial(
  context: Context,
  program: string,
  work: (attempt: Attempt, namespace: Namespace) => Promise<void>,
) {
  try {
    const namespace = await openNamespace(context, program)
    const system = systemMounts().flatMap(({ args }) => args)
    const attempt: Attempt = async (mounts, command) => {
      const { exitCode, output } = await execute({
        command,
        sandbox: {
          start: [...namespace.enter(true), program, ...isolation()],
          layout: [...system, ...mounts, '--chdir', AT],
        },
        folder: AT,
        variables: { PATH: SYSTEM_PATH },
        timeoutMs: 30_000,
      })
      if (exitCode !== 0) throw new Error(output.trim() || 'the trial command failed')
    }
    await work(attempt, namespace).finally(namespace.close)
    return null
  } catch (error) {
    return (
      toAnabranchError(error)
        .message.replace(/^The command could not start: /, '')
        .split('\n')[0] ?? ''
    )
  }
}

/** Does what the overlay runner depends on. */
export const tryOverlay = (context: Context, program: string) =>
  trial(context, program, async (attempt, namespace) => {
    const folder = newScratchFolder(context)
    const lower = join(folder, 'lower')
    mkdirSync(join(lower, 'again'), { recursive: true })
    writeFileSync(join(lower, 'again/old'), '')
    const mount = await mountOverlay(namespace, folder, [{ root: lower }])
    try {
      await attempt(['--bind', mount.source, AT], 'rm -r again && mkdir again && : > again/new')
      if (namesIn(`${mount.root()}/again`).join() !== 'new')
        throw new Error('the overlay did not show what was written')
    } finally {
      mount.unmount()
    }
  })

/** Whether bubblewrap mounts overlays itself, as it does from 0.11 on. Download caches need that. */
export async function hasOwnOverlays(program: string): Promise<boolean> {
  const { stdout } = await promisify(execFile)(program, ['--help'])
  return stdout.includes('--tmp-overlay')
}

/** Confines a command without an overlay. */
export const tryBinding = (context: Context, program: string) =>
  trial(context, program, (attempt) => attempt(['--bind', newScratchFolder(context), AT], ': > new'))

import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { toAnabranchError } from '@anabranch/core'
import { type Context, newScratchFolder } from './api/context.ts'
import { namesIn } from './disk/entries.ts'
import { prepareMount } from './overlay/mount.ts'
import { systemMounts } from './sandbox/mounts.ts'
import { ISOLATION } from './sandbox/sandbox.ts'
import { execute, type Launch } from './shell/execute.ts'
import { SYSTEM_PATH } from './shell/variables.ts'

const AT = '/trial'

async function attempt(program: string, files: string[], command: string, onMounted?: Launch['onMounted']) {
  const mounts = systemMounts().flatMap(({ args }) => args)
  const { exitCode, output } = await execute({
    command,
    onMounted,
    sandbox: [program, ...ISOLATION, ...mounts, ...files, AT, '--chdir', AT],
    shell: '/bin/sh',
    folder: AT,
    variables: { PATH: SYSTEM_PATH },
    timeoutMs: 30_000,
  })
  return exitCode === 0 ? null : output.trim() || 'the trial command failed'
}

const reasonOf = (error: unknown) =>
  toAnabranchError(error)
    .message.replace(/^The command could not start: /, '')
    .split('\n')[0] ?? ''

/** Does what the overlay runner depends on. Returns why that failed, or null. */
export async function tryOverlay(context: Context, program: string): Promise<string | null> {
  try {
    const folder = newScratchFolder(context)
    const lower = join(folder, 'lower')
    mkdirSync(join(lower, 'again'), { recursive: true })
    writeFileSync(join(lower, 'again/old'), '')
    const mount = prepareMount(folder, [lower])
    try {
      const command = 'rm -r again && mkdir again && : > again/new'
      const failure = await attempt(program, mount.args, command, (pid) => mount.hold(pid, AT))
      const exact = failure === null && namesIn(`${mount.merged()}/again`).join() === 'new'
      return exact ? null : (failure ?? 'the mount did not show what was written')
    } finally {
      // Opening must not wait for the disk, and a mount that cannot be let go ends with the process.
      mount.unmount().catch(() => {})
    }
  } catch (error) {
    return reasonOf(error)
  }
}

/** Confines a command without an overlay, as older versions can. Returns why that failed, or null. */
export async function tryBinding(context: Context, program: string): Promise<string | null> {
  try {
    return await attempt(program, ['--bind', newScratchFolder(context)], ': > new')
  } catch (error) {
    return reasonOf(error)
  }
}

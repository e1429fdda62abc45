import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { systemCode } from '@anabranch/core'

/** Not the data folder or `$TMPDIR`, since a socket's path must be short. */
const PARENT = '/tmp'

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return systemCode(error) === 'ESRCH'
  }
}

/** A folder for this process's proxy. Those that killed servers left are removed first. */
export async function newSocketFolder(): Promise<string> {
  const left = (await readdir(PARENT)).filter((name) => {
    const pid = /^anabranch-proxy-(\d+)-\w{6}$/.exec(name)?.[1]
    return pid && isGone(Number(pid))
  })
  // Another user's cannot be removed, and need not be.
  await Promise.allSettled(left.map((name) => rm(join(PARENT, name), { recursive: true })))
  return mkdtemp(join(PARENT, `anabranch-proxy-${process.pid}-`))
}

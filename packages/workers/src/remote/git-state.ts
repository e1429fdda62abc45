import { appendFile, mkdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Files } from '@anabranch/core'
import type { Scope } from '@anabranch/workspace'
import type { WireFiles } from '../wire/requests.ts'
import type { LocalSide, Worker } from './worker.ts'

/** What git only reads. Settings and hooks could run a program here, and stay this machine's own. */
const STATE = ['HEAD', 'index', 'packed-refs', 'refs', 'reftable', 'logs']
const OBJECT = /^objects\/([0-9a-f]{2}\/[0-9a-f]+|pack\/pack-[0-9a-f]+\.(pack|idx))$/

const isTaken = (path: string) => STATE.includes(path.split('/')[0] ?? '') || OBJECT.test(path)

/** Local files like `here`, but with the commits, branches and stash that a worker's repository has. */
export async function withGitStateOf(
  worker: Worker,
  { local, limits }: LocalSide,
  scope: Scope,
  { here, there }: { here: Files; there: WireFiles },
): Promise<Files> {
  const listed = (await worker.call('listGit', { scope, files: there })).filter(({ path }) => isTaken(path))
  const hasRepository = (await local.view(scope, here).stat('.git')).kind === 'directory'
  if (listed.length === 0 || !hasRepository) return here
  const checkout = await local.throwaway(scope, here, { network: false, variables: {} })
  try {
    // Its files are in place only while a process runs.
    const keeper = await checkout.spawn({ argv: ['/bin/sh', '-c', 'read -r _'] })
    const git = join(checkout.root as string, '.git')
    // This also takes away any symlink that a write could follow.
    const replaced = [...STATE, ...listed.map(({ path }) => path).filter((path) => OBJECT.test(path))]
    for (const path of replaced) await rm(join(git, path), { recursive: true, force: true })
    await mkdir(join(git, 'refs'))
    let room = limits.bytes
    for (const { path, key } of listed) {
      await mkdir(dirname(join(git, path)), { recursive: true })
      for (let [at, isLast] = [0, false]; !isLast; ) {
        const part = await worker.call('getFile', { key, at })
        at += part.data.data.length
        room -= Math.max(part.data.data.length, 4096)
        isLast = part.isLast
        if (room < 0) throw worker.distrust('its repository is too large')
        await appendFile(join(git, path), part.data.data)
      }
    }
    await keeper.kill()
    return { tree: here.tree, layers: (await checkout.snapshot()).files.layers }
  } finally {
    await checkout.close()
  }
}

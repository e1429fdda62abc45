import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import type { Duplex } from 'node:stream'
import { type Files, type RunId, shellWord } from '@anabranch/core'
import { type Access, findProgram, openWorkspace } from '@anabranch/workspace'
import type { Requests, WireAccess, WireFiles } from '../wire/requests.ts'
import { openPack } from './objects.ts'

export type WorkerContext = Awaited<ReturnType<typeof openWorkerContext>>

/** These describe the container or the shell that started this process, and not the image. */
const NOT_OF_THE_IMAGE =
  /^(HOSTNAME|HOME|TERM|PWD|OLDPWD|SHLVL|_|container|(KUBERNETES|ANABRANCH)_.*|(https?|ftp|all|no)_proxy)$/i

/** A pod's own /proc is partly masked, and then the kernel lets no new one be mounted. */
const withSharedProc = (bubblewrap: string) => `#!/bin/sh
seen=
for word; do
  shift
  if [ "$word$seen" = --proc ]; then seen=1; set -- "$@" --bind /proc; else set -- "$@" "$word"; fi
done
exec ${shellWord(bubblewrap)} "$@"
`

/** A worker's workspace, and how its terms differ from the server's. All that it keeps is in `folder`. */
export async function openWorkerContext(
  folder: string,
  request: Requests['open'],
  dial: (socket: number, from: Duplex) => void,
) {
  const place = (name: string) => join(folder, name)
  for (const name of ['received', 'arrivals', 'home']) mkdirSync(place(name), { recursive: true })
  if (!existsSync(place('id'))) writeFileSync(place('id'), request.id)
  const objects = openPack(place('objects'))
  const bubblewrap = findProgram('bwrap', `${process.env.PATH}:${place('kit/bin')}`) ?? undefined
  const options = { home: place('data'), objects, limits: request.limits }
  let workspace = await openWorkspace({ ...options, bubblewrap })
  if (!workspace.runner.sandboxed && bubblewrap && request.mayShareProc) {
    await workspace.close()
    writeFileSync(place('bwrap'), withSharedProc(bubblewrap), { mode: 0o755 })
    workspace = await openWorkspace({ ...options, bubblewrap: place('bwrap') })
  }

  const image = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || NOT_OF_THE_IMAGE.test(name) ? [] : [[name, value] as const],
  )
  const variablesOf = (given: WireAccess['variables']) => ({
    LANG: 'C.UTF-8',
    ...Object.fromEntries(image),
    ...given,
    // A sandbox puts the branch's own home at any path.
    ...(!workspace.can.confinesFiles && { HOME: place('home') }),
  })

  const sockets = new Map<number, Promise<string>>()
  let socketFolder: string | undefined
  async function listen(socket: number) {
    // Not in `folder`, since a socket's path must be short.
    socketFolder ??= mkdtempSync('/tmp/anabranch-sockets-')
    const path = join(socketFolder, `${socket}`)
    await once(createServer({ allowHalfOpen: true }, (from) => dial(socket, from)).listen(path), 'listening')
    return path
  }

  return {
    id: readFileSync(place('id'), 'utf8'),
    place,
    objects,
    workspace,
    variablesOf,
    async accessOf({ network, variables, sockets: wanted }: WireAccess): Promise<Access> {
      for (const { socket } of wanted) if (!sockets.has(socket)) sockets.set(socket, listen(socket))
      const served = wanted.map(async ({ socket, port }) => ({
        path: await (sockets.get(socket) as Promise<string>),
        port,
      }))
      return { network, variables: variablesOf(variables), hostSockets: await Promise.all(served) }
    },
    fromWire: (run: RunId, { tree, layers, services }: WireFiles) =>
      workspace.transfer.withServices(run, { tree, layers }, services),
    toWire: (run: RunId, files: Files): WireFiles => ({
      ...files,
      services: workspace.servicesOf(run, files),
    }),
    async close() {
      await workspace.close()
      if (socketFolder) rmSync(socketFolder, { recursive: true, force: true })
    },
  }
}

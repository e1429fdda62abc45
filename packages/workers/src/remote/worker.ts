import { type Files, isMachineVariable, type ObjectStore, type RunId } from '@anabranch/core'
import type { Access, Limits, Workspace } from '@anabranch/workspace'
import type { WireAccess, WireFiles } from '../wire/requests.ts'
import type { Connection } from './connection.ts'
import { heldBy, innerLayers, localPart } from './layers.ts'
import { objectExchange } from './objects.ts'

export type Worker = ReturnType<typeof createWorker>

export interface LocalSide {
  readonly local: Workspace
  readonly objects: ObjectStore
  readonly limits: Limits
}

/** The image has its own toolchains, so the variables that lead to this machine's stay behind. */
export const portable = (variables: Access['variables']) =>
  Object.fromEntries(Object.entries(variables).filter(([name]) => !isMachineVariable(name)))

/** A running worker of one run, in the server's terms. */
export function createWorker(
  connection: Connection,
  run: RunId,
  isElsewhere: boolean,
  { local, objects, limits }: LocalSide,
) {
  const exchange = objectExchange(connection, objects, limits)
  /** A recorded service starts by itself, so a worker may record only those that it was asked to run. */
  const serviceCommands = new Set<string>()

  return {
    ...connection,
    /** It runs on another machine. */
    isElsewhere,
    exchange,
    serviceCommands,

    /** For files whose layers it holds. */
    async send(files: Files): Promise<WireFiles> {
      await exchange.push(files.tree)
      const services = local.servicesOf(run, files)
      for (const { command } of services) serviceCommands.add(command)
      return { tree: files.tree, layers: innerLayers(files.layers), services }
    },

    /** `from` are the files that these came from. */
    async receive({ services, ...files }: WireFiles, from: Files): Promise<Files> {
      if (services.some(({ command }) => !serviceCommands.has(command)))
        throw connection.distrust('it recorded a service that nobody started')
      await exchange.pull(files.tree)
      return heldBy(
        connection.id,
        localPart(from).layers,
        await local.transfer.withServices(run, files, services),
      )
    },

    accessOf: ({ network, variables, hostSockets = [] }: Access): WireAccess => ({
      network,
      variables: portable(variables),
      sockets: hostSockets.map(({ path, port }) => ({ socket: connection.allow(path), port })),
    }),
  }
}

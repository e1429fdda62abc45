import { type Client, createClient } from '@anabranch/client'
import { connectToOwner, dataFolder, findOwner, type OwnerConnection, overHttp } from '@anabranch/client/node'
import { toAnabranchError } from '@anabranch/core'

export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

let opening: Promise<OwnerConnection> | undefined

/** The command's one connection to the data folder's owner, which is started if there is none. */
export const currentConnection = () => (opening ??= connectToOwner())

/** A failure to connect has been reported to the caller that met it. */
export const closeConnection = () => void opening?.then(({ close }) => close()).catch(() => {})

async function openReader(): Promise<Client> {
  const owner = await findOwner(dataFolder())
  if (!owner) return (await currentConnection()).client
  const direct = createClient(owner, overHttp)
  const call: Client['call'] = (key, ...input) =>
    direct.call(key, ...input).catch(async (error: unknown) => {
      if (toAnabranchError(error).code !== 'server-unreachable') throw error
      return (await currentConnection()).client.call(key, ...input)
    })
  return { address: owner, call }
}

let reader: Promise<Client> | undefined

/** A client for reads only. It does not keep a background server alive, so a call may be sent twice. */
export const currentReader = () => (reader ??= openReader())

import { type Client, createClient } from '@anabranch/client'
import { connectToOwner, dataFolder, findOwner, type OwnerConnection, overHttp } from '@anabranch/client/node'
import { toAnabranchError } from '@anabranch/core'

export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

let opened: OwnerConnection | undefined

/** The command's one connection to the data folder's owner, which is started if there is none. */
export async function currentConnection(): Promise<OwnerConnection> {
  opened ??= await connectToOwner()
  return opened
}

export const closeConnection = () => opened?.close()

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

/** In the data folder, readable by the user alone. It outlives its writer, so the address may be stale. */
export const OWNER_FILE = 'owner.json'

export interface OwnerFile {
  url: string
  token: string
  version: string
  pid: number
  /** The port of the last `serve`, which the next one tries first so that open tabs reconnect. */
  explorerPort?: number
}

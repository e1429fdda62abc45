import type { ServerAddress } from './client.ts'

/** The arguments of `new WebSocket` for a terminal, in a browser or with `ws`. */
export const terminalSocketArguments = (
  { url, token }: ServerAddress,
  terminal: string,
): [string, string[]] => [
  new URL(`/api/terminals/${encodeURIComponent(terminal)}/socket`, url).href.replace(/^http/, 'ws'),
  ['anabranch', `bearer.${token}`],
]

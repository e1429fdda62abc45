const LOOPBACK = ['127.0.0.1', 'localhost']

/**
 * With NODE_USE_ENV_PROXY, Node's fetch sends even loopback calls to the proxy, token and all. It reads the list
 * of exceptions again at each request.
 */
export function bypassProxyForLoopback(): void {
  const { env } = process
  if (!(env.http_proxy ?? env.HTTP_PROXY)) return
  const name = env.no_proxy === undefined ? 'NO_PROXY' : 'no_proxy'
  const hosts = env[name]?.split(/[,\s]/).filter(Boolean) ?? []
  // A star means every host only where it stands alone.
  if (env[name] !== '*') env[name] = [...new Set([...hosts, ...LOOPBACK])].join(',')
}

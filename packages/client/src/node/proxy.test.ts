import { expect, onTestFinished, test, vi } from 'vitest'
import { bypassProxyForLoopback } from './proxy.ts'

test.each([
  [{}, 'NO_PROXY', '127.0.0.1,localhost'],
  [{ NO_PROXY: 'corp.example, localhost' }, 'NO_PROXY', 'corp.example,localhost,127.0.0.1'],
  [{ no_proxy: 'corp.example', NO_PROXY: 'unread' }, 'no_proxy', 'corp.example,127.0.0.1,localhost'],
  [{ NO_PROXY: '*' }, 'NO_PROXY', '*'],
])("loopback joins the proxy's exceptions %j in the variable that Node reads", (given, name, expected) => {
  onTestFinished(() => void vi.unstubAllEnvs())
  const variables = { http_proxy: 'http://127.0.0.1:9', no_proxy: undefined, NO_PROXY: undefined, ...given }
  for (const [each, value] of Object.entries(variables)) vi.stubEnv(each, value)
  bypassProxyForLoopback()
  expect(process.env[name]).toBe(expected)
})

import { type Resolver, systemResolver } from '../network/addresses.ts'
import { createGateway, type Gateway } from '../network/gateway.ts'
import { createSecrets, type Secrets } from '../secrets/secrets.ts'
import type { Kernel } from './kernel.ts'

const opened = new WeakMap<Kernel, { gateway: Gateway; secrets: Secrets }>()

/** A kernel's proxy and secrets, which open at their first use. `resolver` counts only then. */
export function partsOf(kernel: Kernel, resolver: Resolver = systemResolver) {
  const known = opened.get(kernel)
  if (known) return known
  const parts = {
    gateway: createGateway(kernel, resolver),
    secrets: createSecrets(kernel.store, kernel.workspace),
  }
  kernel.closing.addEventListener('abort', () => void parts.gateway.close())
  opened.set(kernel, parts)
  return parts
}

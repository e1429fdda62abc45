import { createClient } from '@anabranch/client'
import { withIdempotencyKeys } from './idempotency.ts'

const KEY = 'anabranch.token'

/** Moves a token from the address bar, where it could be shared by accident, into this tab's storage. */
function takeToken(): string | null {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const token = fragment.get('token')
  if (token === null) return null
  sessionStorage.setItem(KEY, token)
  fragment.delete('token')
  history.replaceState(null, '', fragment.size > 0 ? `#${fragment}` : location.pathname)
  return token
}

export const client = withIdempotencyKeys(
  createClient({
    url: location.origin,
    token: takeToken() ?? sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? '',
  }),
)

/** Only a token that the server has accepted is shared, so that a stale link cannot lock other tabs out. */
export function shareToken(): void {
  localStorage.setItem(KEY, client.address.token)
  sessionStorage.removeItem(KEY)
}

// A fresh link, opened here or in another tab, revives this one.
addEventListener('hashchange', () => {
  const token = takeToken()
  if (token !== null && token !== client.address.token) location.reload()
})
addEventListener('storage', (event) => {
  if (event.key !== KEY || event.newValue === client.address.token) return
  sessionStorage.removeItem(KEY)
  location.reload()
})

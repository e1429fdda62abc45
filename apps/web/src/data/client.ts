import { createClient } from '@anabranch/client'

const KEY = 'anabranch.token'

/** Moves a token from the address bar, where it could be shared by accident, into this origin's storage. */
function takeToken(): string | null {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const token = fragment.get('token')
  if (token === null) return null
  localStorage.setItem(KEY, token)
  fragment.delete('token')
  history.replaceState(null, '', fragment.size > 0 ? `#${fragment}` : location.pathname)
  return token
}

export const client = createClient({
  url: location.origin,
  token: takeToken() ?? localStorage.getItem(KEY) ?? '',
})

// A fresh link, opened here or in another tab, revives this one.
addEventListener('hashchange', () => {
  const token = takeToken()
  if (token !== null && token !== client.address.token) location.reload()
})
addEventListener('storage', (event) => {
  if (event.key === KEY && event.newValue !== client.address.token) location.reload()
})

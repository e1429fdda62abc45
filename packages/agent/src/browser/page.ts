import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { DevTools } from './devtools.ts'

const LOAD_MS = 20_000
/** A page has settled once it has asked for nothing for this long. Some never do. */
const QUIET_MS = 400
const SETTLE_MS = 4000
const MAX_ERRORS = 30
const LONGEST_ERROR = 1000

export interface PageRequest {
  url: string
  width: number
  height: number
  /** Seconds to wait after it has loaded. */
  wait: number
  /** Left out, the page connects directly. */
  proxy?: string
}

export type PageView =
  | { failure: string }
  | { png: Buffer; status: number | undefined; loaded: boolean; errors: string[]; moreErrors: number }

type Property = { name: string; value?: string }
type Value = { value?: unknown; description?: string; preview?: { properties: Property[] } }
type Frame = { url: string; lineNumber: number }

function describe({ value, description, preview }: Value): string {
  if (description !== 'Object' || !preview) return description ?? String(value)
  return `{${preview.properties.map(({ name, value }) => `${name}: ${value}`).join(', ')}}`
}

const where = (frame: Frame | undefined) => (frame?.url ? ` (${frame.url}:${frame.lineNumber + 1})` : '')

/** What DevTools shows in red: `console.error`, uncaught exceptions, and what failed to load. */
function collectErrors({ events }: DevTools) {
  const found = { errors: [] as string[], moreErrors: 0 }
  function add(whole: string) {
    const text = whole.slice(0, LONGEST_ERROR)
    if (found.errors.includes(text)) return
    if (found.errors.length < MAX_ERRORS) found.errors.push(text)
    else found.moreErrors++
  }
  events.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
    if (type === 'error' || type === 'assert')
      add(args.map(describe).join(' ') + where(stackTrace?.callFrames[0]))
  })
  events.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) =>
    add(`${details.text} ${describe(details.exception ?? { value: '' })}${where(details)}`),
  )
  events.on('Log.entryAdded', ({ entry: { level, text, url } }) => {
    if (level === 'error' && !url?.endsWith('/favicon.ico')) add(url ? `${text} (${url})` : text)
  })
  return found
}

function watchLoading({ events }: DevTools) {
  const state = { loaded: false, status: undefined as number | undefined, activeAt: Date.now() }
  const open = new Set<string>()
  events.on('Page.loadEventFired', () => Object.assign(state, { loaded: true, activeAt: Date.now() }))
  events.on('Network.responseReceived', ({ type, response }) => {
    if (type === 'Document') state.status ??= response.status
  })
  events.on(
    'Network.requestWillBeSent',
    ({ requestId, type }) => type === 'EventSource' || open.add(requestId),
  )
  for (const ending of ['Network.loadingFinished', 'Network.loadingFailed']) {
    events.on(ending, ({ requestId }) => {
      open.delete(requestId)
      state.activeAt = Date.now()
    })
  }
  return { state, isQuiet: () => open.size === 0 && Date.now() - state.activeAt > QUIET_MS }
}

async function waitFor(isDone: () => boolean, atMostMs: number, signal: AbortSignal) {
  const deadline = Date.now() + atMostMs
  while (!isDone() && Date.now() < deadline) await sleep(50, undefined, { signal })
}

/** Opens an address in a new tab, lets it settle, and takes its picture. */
export async function viewPage(
  browser: DevTools,
  request: PageRequest,
  signal: AbortSignal,
): Promise<PageView> {
  const { url, width, height, wait } = request
  const proxy = request.proxy ? new URL(request.proxy) : undefined
  const context = await browser.send<object>('Target.createBrowserContext', {
    proxyServer: proxy?.origin ?? 'direct://',
  })
  const target = await browser.send<object>('Target.createTarget', { url: 'about:blank', ...context })
  const tab = await browser.send<{ sessionId: string }>('Target.attachToTarget', { ...target, flatten: true })
  const send = <Result>(method: string, params?: object) =>
    browser.send<Result>(method, params, tab.sessionId)
  await Promise.all([
    browser.send('Browser.setDownloadBehavior', { behavior: 'deny', ...context }),
    ...['Page', 'Runtime', 'Log', 'Network'].map((domain) => send(`${domain}.enable`)),
    send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false }),
  ])

  // The dialog or request being answered may be gone already, so a failure is ignored.
  const answer = (method: string, params: object) => Promise.allSettled([send(method, params)])
  browser.events.on('Page.javascriptDialogOpening', () =>
    answer('Page.handleJavaScriptDialog', { accept: false }),
  )
  if (proxy?.password) {
    const [username, password] = [proxy.username, proxy.password].map(decodeURIComponent)
    browser.events.on('Fetch.requestPaused', ({ requestId }) =>
      answer('Fetch.continueRequest', { requestId }),
    )
    browser.events.on('Fetch.authRequired', ({ requestId, authChallenge: { source } }) => {
      const given =
        source === 'Proxy'
          ? { response: 'ProvideCredentials', username, password }
          : { response: 'CancelAuth' }
      return answer('Fetch.continueWithAuth', { requestId, authChallengeResponse: given })
    })
    await send('Fetch.enable', { handleAuthRequests: true })
    // Chromium does not ask for a password on behalf of an image, so it must have been given it before.
    const loaded = once(browser.events, 'Page.loadEventFired', { signal })
    await Promise.all([loaded, send('Page.navigate', { url: 'http://proxy-login.invalid/' })])
    await send('Fetch.disable')
  }

  const found = collectErrors(browser)
  const { state, isQuiet } = watchLoading(browser)
  const { errorText } = await send<{ errorText?: string }>('Page.navigate', { url })
  // An error status with no body is such a failure too, and its status says more.
  if (errorText && (state.status ?? 0) < 400) return { failure: errorText }
  await waitFor(() => state.loaded, LOAD_MS, signal)
  await waitFor(isQuiet, SETTLE_MS, signal)
  await sleep(wait * 1000, undefined, { signal })
  const { data } = await send<{ data: string }>('Page.captureScreenshot')
  return { png: Buffer.from(data, 'base64'), status: state.status, loaded: state.loaded, ...found }
}

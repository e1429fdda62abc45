import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { AnabranchError, toAnabranchError } from '@anabranch/core'
import type { Checkout } from '@anabranch/workspace'
import { connectDevTools } from './devtools.ts'
import { type PageRequest, type PageView, viewPage } from './page.ts'

const LIMIT_SECONDS = 60
const EXIT_MS = 3000
const NOT_FOUND = 127

// The browser's own traffic, such as update checks, goes to a proxy that does not exist. The page's
// tab gets the checkout's proxy, if it has one, which the script's first message names.
// Chromium's sandbox cannot start as root or inside another, which leaves a process no way to gain rights.
const LAUNCH = String.raw`
for name in "$ANABRANCH_BROWSER" chromium chromium-browser google-chrome google-chrome-stable \
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' /Applications/Chromium.app/Contents/MacOS/Chromium
do browser=$(command -v "$name") && break; done
[ -n "$browser" ] || exit ${NOT_FOUND}
grep -qs '^NoNewPrivs:.1' /proc/self/status || [ "$(id -u)" = 0 ] && sandbox=--no-sandbox
profile=$(mktemp -d /dev/shm/browser.XXXXXX 2>/dev/null || mktemp -d) || exit
printf '{"method":"Launch.proxy","params":"%s"}\000' "$HTTPS_PROXY"
HOME=$profile TMPDIR=$profile XDG_CONFIG_HOME=$profile XDG_CACHE_HOME=$profile "$browser" $sandbox --headless \
  --remote-debugging-pipe --user-data-dir="$profile" --no-first-run --no-startup-window --disable-gpu --hide-scrollbars \
  --mute-audio --use-mock-keychain --password-store=basic --disable-extensions --disable-background-networking \
  --disable-component-update --proxy-server=none.invalid:1 --host-resolver-rules='MAP none.invalid ~NOTFOUND' \
  3<&0 4>&1 </dev/null >&2
rm -rf "$profile"
`

const noChromium = () =>
  new AnabranchError('no-browser', 'No Chromium or Chrome is installed where commands run.', {
    hint: 'Check the page with curl. The user can install one, or name it in ANABRANCH_BROWSER.',
  })

const failed = (reason: string) =>
  new AnabranchError('browser-failed', `The page could not be shown: ${reason}`, {
    hint: 'Check that the address answers, with curl, and that no script of the page runs for ever.',
  })

/** Shows a page in a new Chromium. That runs in the checkout, and so has its network and no other. */
export async function viewInChromium(
  checkout: Checkout,
  request: PageRequest,
  stop: AbortSignal,
): Promise<PageView> {
  const process = await checkout.spawn({ argv: ['/bin/sh', '-c', LAUNCH] })
  let stderr = ''
  process.stderr.setEncoding('utf8').on('data', (text) => {
    stderr = (stderr + text).slice(-500)
  })
  const browser = connectDevTools(process)
  const over = new AbortController()
  const signal = AbortSignal.any([stop, over.signal])
  const seconds = LIMIT_SECONDS + request.wait
  const viewing = once(browser.events, 'Launch.proxy').then(([proxy]) =>
    viewPage(browser, { ...request, proxy: proxy || undefined }, signal),
  )
  const tooLate = sleep(seconds * 1000, undefined, { signal }).then(() => {
    throw new Error(`It did not answer within ${seconds} seconds.`)
  })
  try {
    return await Promise.race([viewing, tooLate, browser.lost])
  } catch (error) {
    stop.throwIfAborted()
    if (!process.stdout.readableEnded) throw failed(toAnabranchError(error).message)
    throw (await process.exited) === NOT_FOUND ? noChromium() : failed(`Chromium exited. ${stderr.trim()}`)
  } finally {
    over.abort()
    // Chromium exits when its pipe closes, and the script then removes the profile.
    process.stdin.end()
    await Promise.race([process.exited, sleep(EXIT_MS, undefined, { ref: false })])
    await process.kill()
  }
}

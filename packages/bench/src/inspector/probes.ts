// What runs in the page is given as text, since this package is not compiled for a browser.
import type { Page } from '@playwright/test'

const FRAMES = 120
const PIXELS_PER_FRAME = 40

export interface Scrolled {
  frameMs: number
  /** Of each frame. Unlike `frameMs`, it has no floor at the screen's refresh rate. */
  busyMs: number
  /** The frames in which nothing was drawn yet at the middle of the region. */
  blankPercent: number
}

/** Starts a clock of the page's main thread, in milliseconds of processor time, which other processes do not add to. */
export async function busyClock(page: Page): Promise<() => Promise<number>> {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  async function busySeconds() {
    const { metrics } = await devtools.send('Performance.getMetrics')
    return metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN
  }
  const before = await busySeconds()
  return async () => 1000 * ((await busySeconds()) - before)
}

/** Scrolls a region as a quick wheel does, turning at its ends. */
export async function scrollFrames(page: Page, region: string): Promise<Scrolled> {
  const busy = await busyClock(page)
  const { elapsed, blank } = await page.evaluate<{ elapsed: number; blank: number }>(`(async () => {
    const box = document.querySelector('section[aria-label="${region}"]')
    const { left, top, width, height } = box.getBoundingClientRect()
    const start = await new Promise(requestAnimationFrame)
    let direction = -1, blank = 0, now
    for (let frame = 0; frame < ${FRAMES}; frame++) {
      if (!document.elementFromPoint(left + width / 2, top + height / 2).closest('article:not([aria-busy=true]), .code-row')) blank++
      if (box.scrollTop <= 0) direction = 1
      if (box.scrollTop + box.clientHeight >= box.scrollHeight - 1) direction = -1
      box.scrollTop += direction * ${PIXELS_PER_FRAME}
      now = await new Promise(requestAnimationFrame)
    }
    return { elapsed: now - start, blank }
  })()`)

  return { frameMs: elapsed / FRAMES, busyMs: (await busy()) / FRAMES, blankPercent: (100 * blank) / FRAMES }
}

/** The time from each key to the end of the next frame. */
export async function keyDelays(page: Page): Promise<number[]> {
  await page.getByRole('form', { name: 'Composer' }).locator('textarea').first().focus()
  await page.evaluate(`window.delays = []
    onkeydown = ({ timeStamp }) =>
      void requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp)))`)
  await page.keyboard.type('Write a failing test first, and only then change the query. '.repeat(2), {
    delay: 25,
  })
  return page.evaluate('delays')
}

/** The longest that the page was busy without a break during `work`. Tasks under 50 ms are not reported. */
export async function longestTask(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`window.longest = 0
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) longest = Math.max(longest, duration)
    }).observe({ type: 'longtask' })`)
  await work()
  return page.evaluate('new Promise((resolve) => setTimeout(() => resolve(longest), 500))')
}

// What runs in the page is given as text, since this package is not compiled for a browser.
import type { Page } from '@playwright/test'

const FRAMES = 120
const PIXELS_PER_FRAME = 40

/** Scrolls a region as a quick wheel does, turning at its ends. Gives each frame's time, and how many had a gap at the middle. */
export function scrollFrames(page: Page, region: string): Promise<{ frames: number[]; blank: number }> {
  return page.evaluate(`(async () => {
    const box = document.querySelector('section[aria-label="${region}"]')
    const { left, top, width, height } = box.getBoundingClientRect()
    const frames = []
    let direction = -1, blank = 0, last = await new Promise(requestAnimationFrame)
    while (frames.length < ${FRAMES}) {
      if (!document.elementFromPoint(left + width / 2, top + height / 2).closest('article, .code-row, [data-index]')) blank++
      if (box.scrollTop <= 0) direction = 1
      if (box.scrollTop + box.clientHeight >= box.scrollHeight - 1) direction = -1
      box.scrollTop += direction * ${PIXELS_PER_FRAME}
      const now = await new Promise(requestAnimationFrame)
      frames.push(now - last)
      last = now
    }
    return { frames, blank }
  })()`)
}

/** The time from each key to the end of the next frame. */
export async function keyDelays(page: Page): Promise<number[]> {
  await page.getByRole('textbox', { name: 'Message' }).focus()
  await page.evaluate(`window.delays = []
    addEventListener('keydown', ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))))`)
  await page.keyboard.type('Write a failing test first, and only then change the query. '.repeat(2), { delay: 25 })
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

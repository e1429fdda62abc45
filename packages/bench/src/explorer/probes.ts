// What runs in the page is given as text, since this package is not compiled for a browser.
import { gzipSync } from 'node:zlib'
import type { Page } from '@playwright/test'

/**
 * Counts, by step or branch id, the components that render in each graph node. It listens where
 * React's developer tools do, so the production build needs nothing added. Call it before `goto`.
 */
export async function countRenders(page: Page): Promise<() => Promise<Record<string, number>>> {
  await page.addInitScript(`
    window.renders = {}
    const DID_WORK = 1
    function visit(fiber, node) {
      // React Flow's wrapper around each node.
      if (fiber.memoizedProps?.nodeTypes && fiber.memoizedProps.id) node = fiber.memoizedProps.id
      const before = fiber.alternate
      if (node && (!before || (fiber.flags & DID_WORK))) renders[node] = (renders[node] ?? 0) + 1
      if (before?.child === fiber.child) return
      for (let child = fiber.child; child; child = child.sibling) visit(child, node)
    }
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
      supportsFiber: true,
      inject: () => 1,
      onCommitFiberRoot: (_, root) => visit(root.current, null),
    }`)
  return () => page.evaluate('(() => { const counted = renders; renders = {}; return counted })()')
}

/** From the start of navigation to the frame after the first node is drawn. */
export async function timeToFirstNode(page: Page, url: string): Promise<number> {
  await page.addInitScript(`window.opened = new Promise((resolve) => {
    const look = () => document.querySelector('[data-step]')
      ? requestAnimationFrame(() => resolve(performance.now()))
      : requestAnimationFrame(look)
    look()
  })`)
  await page.goto(url, { waitUntil: 'commit' })
  return page.evaluate('opened')
}

export const WHEEL_FRAMES = 60

/** Turns the wheel once a frame, there and back. Gives the mean time of a frame. */
export function wheelFrames(
  page: Page,
  wheel: { deltaX?: number; deltaY: number; ctrlKey?: boolean },
): Promise<number> {
  return page.evaluate(`(async () => {
    const { deltaX = 0, deltaY, ctrlKey } = ${JSON.stringify(wheel)}
    const pane = document.querySelector('.react-flow__pane')
    const start = await new Promise(requestAnimationFrame)
    let now
    for (let frame = 0; frame < ${WHEEL_FRAMES}; frame++) {
      const way = frame < ${WHEEL_FRAMES / 2} ? 1 : -1
      const at = { clientX: 68, clientY: 116, bubbles: true, cancelable: true, view: window }
      pane.dispatchEvent(new WheelEvent('wheel', { ...at, deltaX: way * deltaX, deltaY: way * deltaY, ctrlKey }))
      now = await new Promise(requestAnimationFrame)
    }
    return (now - start) / ${WHEEL_FRAMES}
  })()`)
}

/** Gives the gzipped size of all the scripts that the page has loaded. Call it before `goto`. */
export function gzippedScripts(page: Page): () => Promise<number> {
  const bodies: Promise<Buffer>[] = []
  page.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.body()))
  return async () => (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0)
}

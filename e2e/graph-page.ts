// How specs find things in the graph.
import { expect } from '@playwright/test'

export const graphOf = (page) => page.getByRole('region', { name: 'Graph' })

export const tip = (page, label) => page.getByRole('article', { name: `Tip of ${label}`, exact: true })

export const stepNode = (page, name) => graphOf(page).locator('[data-step]').filter({ hasText: name })

export const lane = (page, label) =>
  page.getByRole('list', { name: 'Lanes' }).getByRole('listitem', { name: label, exact: true })

/** `state` is a status, or for an ended branch its verdict. */
export const expectState = (page, label, state) =>
  expect(tip(page, label)).toHaveAttribute('data-state', state)

/** Picks a tip card up and holds it over another lane. `page.mouse.up()` drops it. */
export async function dragOver(page, source, target) {
  await tip(page, source).hover({ position: { x: 100, y: 44 } })
  await page.mouse.down()
  const column = await lane(page, target).boundingBox()
  const graph = await graphOf(page).boundingBox()
  await page.mouse.move(column.x + column.width * 0.8, graph.y + graph.height * 0.6, { steps: 4 })
  await expect(page.getByText(`Merge into ${target}`).first()).toBeAttached()
}

export async function dragToMerge(page, source, target) {
  await dragOver(page, source, target)
  await expect(page.getByRole('status', { name: 'Dry run' })).toContainText(/merges? cleanly/)
  await page.mouse.up()
  await page
    .getByRole('dialog', { name: /^Merge / })
    .getByRole('button', { name: 'Merge', exact: true })
    .click()
  await expect(stepNode(page, `Merge ${source}`)).toBeVisible()
}

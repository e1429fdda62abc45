import { cite, searchCall, searchResult } from '@anabranch/testkit'
import { expect, expectAccessible, test } from './support/test.ts'

const PAGE = 'https://birds.example/heron'

test('a run that searches the web shows its sources, and links only to the web', async ({ page, serve }) => {
  const app = await serve({
    respond: () => [
      searchCall('srvtoolu_1', 'what herons eat'),
      searchResult('srvtoolu_1', { [PAGE]: 'Herons' }),
      'A heron ',
      cite('eats fish', PAGE, 'Herons'),
      cite(' and frogs', 'javascript:void(0)', '<b>Frogs</b>'),
      '.',
    ],
  })
  await page.goto(app.url)
  await page.getByRole('checkbox', { name: 'Search the web' }).check()
  await page.getByRole('textbox', { name: 'Task' }).fill('What does a heron eat?')
  await page.getByRole('button', { name: /^Start/ }).click()

  const sources = page.getByRole('list', { name: 'Sources' })
  await expect(sources.getByRole('listitem')).toHaveText(['Herons birds.example', '<b>Frogs</b>'])
  await expect(sources.getByRole('link')).toHaveAttribute('href', PAGE)
  await expect(page.getByText('Web search: what herons eat')).toBeVisible()
  expect(app.model.requests[0].toolNames).toContain('web_search')
  await expectAccessible(page)
})

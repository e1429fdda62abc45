import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, expectAccessible, test } from './support/test.ts'

const todos = [
  { content: 'Read the code', status: 'completed' },
  { content: 'Weigh the ways to round', status: 'in_progress' },
]
const options = [
  { label: 'round up', prompt: 'Use Math.ceil' },
  { label: 'round down', prompt: 'Use Math.floor' },
]

test('an outside file is allowed, a plan shows its to-dos and what it loaded, and its options fork', async ({
  page,
  serve,
}) => {
  const app = await serve({
    files: { 'AGENTS.md': `@${tempFolder({ 'rules.md': 'Be brief.' })}/rules.md` },
    respond: scripted({
      rounding: [
        call('todo_write', { todos }),
        call('finish', { verdict: 'done', summary: 'Two ways.', options }),
      ],
      'Use Math': ['Rounded.'],
    }),
  })
  await page.goto(app.url)
  const outside = page.getByRole('region', { name: 'Instructions outside the project' })
  await outside.getByRole('button', { name: 'Allow' }).click()
  await expect(outside).toContainText('Allowed')
  await page.getByLabel('Check command').fill('true')
  await expect(page.getByLabel('Check retries')).toHaveValue('3')
  await page.getByLabel('Plan first').check()
  await page.getByRole('textbox', { name: 'Task' }).fill('Fix the rounding')
  await page.getByRole('button', { name: /^Start/ }).click()

  const card = page.getByRole('article', { name: 'Tip of Fix the rounding' })
  await expect(card.getByRole('list', { name: 'To-do list' })).toContainText('Weigh the ways to round')
  await page.getByRole('button', { name: '2 files of instructions' }).click()
  await expect(page.getByText('rules.md: in the system text')).toBeVisible()
  await expectAccessible(page)
  await card.getByRole('button', { name: 'Fork all 2' }).click()
  for (const { label } of options)
    await expect(page.getByRole('article', { name: `Tip of ${label}` })).toContainText('Rounded.')
})

for (const place of ['card', 'composer']) {
  test(`a plan goes ahead on its own branch, from the ${place}`, async ({ page, serve }) => {
    const app = await serve({
      respond: scripted({
        rounding: ['I would round up.'],
        'Carry out your plan': [call('write_file', { path: 'round.js', content: 'ceil' }), 'Rounded.'],
      }),
    })
    const root = await app.run('Fix the rounding', { options: { plan: true } })
    await page.goto(app.urlOf(root.run))
    const card = page.getByRole('article', { name: 'Tip of Fix the rounding' })
    const composer = page.locator('form', { has: page.getByRole('button', { name: /^Keep planning/ }) })
    await expect(composer).toBeVisible()
    await { card, composer }[place].getByRole('button', { name: 'Go ahead' }).click()
    await expect(card).toContainText('Rounded.')
    await expect(card).toContainText('1 file')
    await expect(page.getByRole('button', { name: 'Go ahead' })).toHaveCount(0)
  })
}

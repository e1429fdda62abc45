import { stepNode } from './graph-page.ts'
import { inspect } from './inspector.fixture.ts'
import { expect, expectAccessible, test } from './support/test.ts'

test('what is typed in the terminal becomes a step, and the shell outlasts a reload', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { 'a.txt': 'plain\n' }, env: { ANABRANCH_RUNNER: '' } })
  const root = await app.run('Look around')
  const { show, transcript } = await inspect(page, app, root.run, root.id)
  const terminal = page.getByRole('region', { name: 'Terminal' })
  async function enter(line) {
    await expect(terminal.getByRole('textbox')).toBeFocused()
    await page.keyboard.type(`${line}\n`)
  }

  await show('Terminal')
  await enter('word=$(tr a-z A-Z < a.txt); echo $word | tee b.txt')
  await expect(terminal).toContainText('PLAIN')
  await expect(terminal.getByRole('button', { name: '1 step' })).toBeVisible()
  await expectAccessible(page)
  await show('Transcript')
  await expect(transcript).toContainText('You edited b.txt in a terminal')

  await page.reload()
  await show('Terminal')
  await enter('echo still $word')
  await expect(terminal).toContainText('still PLAIN')
  await enter('exit 4')
  await expect(terminal.getByRole('status')).toHaveText('The shell exited with status 4')

  await stepNode(page, 'Done.').click()
  await page.getByRole('button', { name: 'Open a terminal' }).click()
  await expect(terminal.getByRole('status')).toHaveText('Changes are recorded on a new fork')
  await enter('test -e b.txt || touch c.txt')
  await expect(terminal.getByRole('status')).toHaveText('Changes are recorded on branch 1.1')
})

import { writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { served } from './server.fixture.ts'

test('a file that was saved a moment ago is in a patch of its branch and in a merge from it, and can be undone', async () => {
  const { client, run, rest } = await served()
  const root = await run('Start')
  const body = { variants: [{ prompt: 'Go on' }] }
  const [fork] = await client.call('POST /steps/:step/forks', { params: { step: root.id }, body })
  await rest(fork)
  const { folder } = await client.call('POST /branches/:branch/open', { params: { branch: fork.id } })

  writeFiles(folder, { 'a.txt': 'a\n' })
  const patch = await client.call('GET /steps/:step/work/patch', { params: { step: fork.id } })
  expect(await patch.text()).toContain('a.txt')

  writeFiles(folder, { 'b.txt': 'b\n' })
  const { files } = await client.call('POST /branches/:branch/merges', {
    params: { branch: root.id },
    body: { sources: [fork.id] },
  })
  expect(files.map(({ path }) => path)).toEqual(['a.txt', 'b.txt'])

  writeFiles(folder, { 'c.txt': 'c\n' })
  const undone = await client.call('POST /undo', { body: { run: root.run } })
  expect(undone.label).toContain('Edited c.txt')
})

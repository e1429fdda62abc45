import { gitRepository, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { runners } from '../../../workspace/src/suite/project.fixture.ts'
import { using } from '../privacy/privacy.fixture.ts'
import { bash, kindsOf, numbered, worked, write } from './apply.fixture.ts'

const [WEB, BILLING] = ['packages/web/package.json', 'packages/billing/package.json']
const manifest = (name, edits) => numbered(20, { 1: name, ...edits })
const EDITED = manifest('web', { 10: 'agent' })
const BOTH = { [WEB]: manifest('web'), [BILLING]: manifest('billing') }
const showOnly = (repository, name) => repository.git('sparse-checkout', 'set', `packages/${name}`)
const editIn = ({ folder }, options) => worked({}, [write(WEB, EDITED)], { project: folder, ...options })

describe.each(runners.all)('with the %s runner', (runner) => {
  test('an edit to an uncommitted file conflicts, though a similar one lies outside the sparse checkout', async () => {
    const repository = gitRepository({ [BILLING]: manifest('billing') })
    showOnly(repository, 'web')
    writeFiles(repository.folder, { [WEB]: manifest('web') })
    const calls = [bash(`printf '${EDITED}' > ${WEB}`)]
    const { commit } = await worked({}, calls, { project: repository.folder, ...using(runner) })
    expect(kindsOf(await commit())).toEqual({ [WEB]: 'edit-delete' })
    await commit({ prefer: 'branch' })
    expect(repository.git('diff', '--name-status', '--no-renames', 'HEAD', 'work')).toBe(`A\t${WEB}`)
  })
})

test.each([
  [
    'that the user deleted and has not committed',
    { [BILLING]: manifest('billing') },
    { [BILLING]: null },
    {},
  ],
  ['that a later commit added', {}, {}, { [BILLING]: manifest('billing') }],
])('an edit to an uncommitted file is not committed to a similar one %s', async (_, first, dirty, later) => {
  const repository = gitRepository({ a: '', ...first })
  writeFiles(repository.folder, { [WEB]: manifest('web'), ...dirty })
  const { commit } = await editIn(repository)
  writeFiles(repository.folder, later)
  repository.git('add', 'a', ...Object.keys(later))
  repository.git('commit', '--quiet', '--allow-empty', '-m', 'Later')
  expect(kindsOf(await commit())).toEqual({ [WEB]: 'edit-delete' })
})

test('an edit is not committed to a similar file that was added apart from its deletion', async () => {
  const repository = gitRepository({ [WEB]: manifest('web') })
  const { commit } = await editIn(repository)
  repository.commit({ [BILLING]: manifest('billing') })
  repository.commit({ [WEB]: null })
  expect(kindsOf(await commit())).toEqual({ [WEB]: 'edit-delete' })
})

test('an edit follows a file that commits moved twice', async () => {
  const repository = gitRepository({ [WEB]: manifest('web') })
  const { commit } = await editIn(repository)
  repository.commit({ [WEB]: null, 'a*': manifest('web') })
  repository.commit({ 'a*': null, last: manifest('web') })
  await commit()
  expect(`${repository.git('show', 'work:last')}\n`).toBe(EDITED)
})

test('a sparse checkout that swaps a file for a similar one is no rename to apply, update or undo', async () => {
  const repository = gitRepository(BOTH)
  showOnly(repository, 'web')
  const { apply, update, undo, folder } = await editIn(repository)
  showOnly(repository, 'billing')
  expect(kindsOf(await apply())).toEqual({ [WEB]: 'edit-delete' })
  expect(kindsOf(await apply({ again: true }))).toEqual({ [WEB]: 'edit-delete' })
  expect(kindsOf(await update())).toEqual({ [WEB]: 'edit-delete' })

  showOnly(repository, 'web')
  await apply()
  const billing = manifest('billing', { 10: 'agent' })
  repository.git('sparse-checkout', 'disable')
  repository.commit({ [BILLING]: billing })
  showOnly(repository, 'billing')
  await expect(undo()).rejects.toMatchObject({ code: 'folder-conflict' })
  expect(folder()).toEqual({ [BILLING]: billing })
})

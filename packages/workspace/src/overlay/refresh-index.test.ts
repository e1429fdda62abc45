import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { git, tempFolder, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { openSite, runners } from '../suite/project.fixture.ts'

const FILES = {
  'app/same': '1',
  'app/edited': '1',
  'app/disguised': '1',
  'app/staged': '1',
  'app/link': { symlink: 'same' },
}
// Unlike `status`, this reads no file: it lists those whose stats differ from the index's.
const SUSPECTS = 'git diff-files --name-only --relative'
const STATUS = 'git --no-optional-locks status --short'

/** Git trusts a file's stats only once the second of its last change has passed. */
const nextSecond = () => sleep(1050 - (Date.now() % 1000))

async function workedOn({ init = [], index = [] } = {}) {
  const folder = tempFolder(FILES)
  git(folder, 'init', '--quiet', ...init)
  git(folder, 'add', '-A')
  git(folder, 'commit', '-qm', 'Start')
  writeFiles(folder, { 'app/staged': '2' })
  await nextSecond()
  git(folder, 'add', '-A')
  git(folder, 'update-index', '--really-refresh', '--force-write-index', ...index)
  const { atime, mtime } = statSync(`${folder}/app/disguised`)
  for (const name of ['edited', 'disguised']) writeFileSync(`${folder}/app/${name}`, '2')
  utimesSync(`${folder}/app/disguised`, atime, mtime)
  await sleep(50)
  return folder
}

describe.runIf(runners.all.includes('overlay'))("git in a run's first layers", () => {
  test.each([
    ['a repository', {}, ''],
    ['a folder of one', {}, '/app'],
    [
      'an index of version 4 with SHA-256',
      { init: ['--object-format=sha256'], index: ['--index-version=4'] },
      '',
    ],
  ])('in %s, need read only the files that the user has changed', async (_, options, inside) => {
    const folder = await workedOn(options)
    const index = readFileSync(`${folder}/.git/index`)
    const site = await openSite('overlay')
    const first = await site.begin(folder + inside)
    const cd = inside ? '' : 'cd app;'
    expect(await first.sh(`${cd} ${STATUS}`)).toBe(' M disguised\n M edited\nM  staged')

    await nextSecond()
    const second = await site.begin(folder + inside)
    expect(await second.sh(`${cd} git fsck --no-dangling; ${SUSPECTS}`)).toBe('disguised\nedited')
    for (const branch of [first, second])
      expect(await branch.sh(`${cd} printf 2 > same; ${STATUS} same`)).toBe(' M same')
    expect(readFileSync(`${folder}/.git/index`)).toEqual(index)
  })

  test('a copy that keeps its time is seen, though the user has git ignore change times', async () => {
    const folder = await workedOn()
    git(folder, 'config', 'core.trustctime', 'false')
    git(folder, 'config', 'core.checkStat', 'minimal')
    const site = await openSite('overlay')
    await (await site.begin(folder)).sh('true')
    await nextSecond()
    const branch = await site.begin(folder)
    expect(await branch.sh(`cd app; cp -p staged same; ${STATUS} same`)).toBe(' M same')
  })

  test('a split index still tells what has changed', async () => {
    const branch = await (await openSite('overlay')).begin(await workedOn({ index: ['--split-index'] }))
    expect(await branch.sh(`cd app; ${STATUS}`)).toBe(' M disguised\n M edited\nM  staged')
  })
})

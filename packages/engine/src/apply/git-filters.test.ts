import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { gitRepository, hasGitLfs, LFS_CONFIG, readFiles, tempFolder } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { runners } from '../../../workspace/src/suite/project.fixture.ts'
import { using } from '../privacy/privacy.fixture.ts'
import { bash, worked } from './apply.fixture.ts'

const LFS = hasGitLfs()

async function workedWith(config, files, command, options) {
  const repository = gitRepository()
  appendFileSync(join(repository.folder, '.git/config'), config)
  repository.commit(files)
  const work = await worked({}, [bash(command)], { project: repository.folder, ...options })
  async function applyPatch() {
    const { bytes } = await work.app.engine.apply.patch(work.root.id)
    repository.git('apply', join(tempFolder({ patch: bytes }), 'patch'))
  }
  return { ...work, repository, applyPatch }
}

const IN_LFS = {
  '.gitattributes': '*.bin filter=lfs -text\n',
  ...Object.fromEntries(['edited', 'gone', 'moved', 'restored'].map((name) => [`${name}.bin`, `\0${name}`])),
}

describe.runIf(LFS).each(runners.all)('with the %s runner', (runner) => {
  test.each(['apply', 'patch', 'commit'])('work on Git LFS files arrives by %s', async (way) => {
    const command = `printf more | tee -a edited.bin restored.bin new.bin; git checkout -- restored.bin
      rm gone.bin; mv moved.bin moved.dat; git lfs track '*.psd'; printf art > new.psd`
    const { repository, folder, apply, applyPatch, commit } = await workedWith(
      LFS_CONFIG,
      IN_LFS,
      command,
      using(runner),
    )
    if (way === 'apply') await apply()
    else if (way === 'patch') await applyPatch()
    else {
      const stored = readFiles(join(repository.folder, '.git/lfs/objects'))
      await commit({ dryRun: true })
      expect(readFiles(join(repository.folder, '.git/lfs/objects'))).toEqual(stored)
      await commit()
      for (const path of ['edited.bin', 'new.bin', 'new.psd'])
        expect(repository.git('show', `work:${path}`)).toContain('oid sha256:')
      repository.git('checkout', '--quiet', 'work')
    }
    expect(folder()).toEqual({
      '.gitattributes': expect.stringContaining('*.psd'),
      'edited.bin': '\0editedmore',
      'moved.dat': '\0moved',
      'restored.bin': '\0restored',
      'new.bin': 'more',
      'new.psd': 'art',
    })
  })
})

test.runIf(LFS)("the agent's commits say of which Git LFS files only the last version comes", async () => {
  const command = `printf 1 | tee -a edited.bin moved.bin; git commit -qam One
    printf 2 >> edited.bin; echo > b; git add -A; git commit -qm Two`
  const { commit } = await workedWith(LFS_CONFIG, IN_LFS, command)
  const { warnings } = await commit({ commits: true, dryRun: true })
  expect(warnings[0]).toEqual({
    code: 'lfs-last-version',
    message: expect.stringMatching(/of edited\.bin\.$/),
  })
})

const ROT13 = '[filter "rot"]\nclean = sh rot.sh\nsmudge = sh rot.sh\nrequired\n'
const FILTERED = { '.gitattributes': '*.txt filter=rot\n', 'rot.sh': 'tr a-z n-za-m\n', 'a.txt': 'one\n' }

test('git applies the patch of files that a filter converts', async () => {
  const { applyPatch, folder } = await workedWith(ROT13, FILTERED, 'echo two >> a.txt; echo new > b.txt')
  await applyPatch()
  expect(folder()).toEqual({ ...FILTERED, 'a.txt': 'one\ntwo\n', 'b.txt': 'new\n' })
})

test("a commit is cleaned by the user's copy of a filter's script, not by the branch's", async () => {
  const { repository, commit } = await workedWith(ROT13, FILTERED, 'echo two > a.txt; echo cat > rot.sh')
  await commit()
  expect(repository.git('show', 'work:a.txt')).toBe('gjb')
})

test('attributes that the branch removed do not convert its commit', async () => {
  const { repository, commit } = await workedWith(ROT13, FILTERED, 'rm .gitattributes; echo two > a.txt')
  await commit()
  expect(repository.git('show', 'work:a.txt')).toBe('two')
})

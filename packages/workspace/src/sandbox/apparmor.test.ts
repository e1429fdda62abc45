import { execFileSync } from 'node:child_process'
import { tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { appArmorCommands } from './apparmor.ts'

const SETTING = 'proc/sys/kernel/apparmor_restrict_unprivileged_userns'

test('there are no commands unless AppArmor restricts user namespaces', () => {
  for (const files of [{}, { [SETTING]: '0\n' }])
    expect(appArmorCommands('/usr/bin/bwrap', tempFolder(files))).toBeNull()
})

test('the profile names the real program, whatever its path holds', () => {
  const root = tempFolder({ [SETTING]: '1\n', "it's [1]/bwrap": '', link: { symlink: "it's [1]/bwrap" } })
  const [write, load] = appArmorCommands(`${root}/link`, root)
  const [print, target] = write.split(' | sudo tee ')
  expect(execFileSync('sh', ['-c', print], { encoding: 'utf8' })).toBe(
    `abi <abi/4.0>,\nprofile anabranch-bwrap "${root}/it's \\[1\\]/bwrap" flags=(unconfined) {\nuserns,\n}\n`,
  )
  expect(load).toBe(`sudo apparmor_parser -r ${target}`)
})

test("Ubuntu's own profile for bubblewrap is unloaded first", () => {
  const root = tempFolder({ [SETTING]: '1\n', 'etc/apparmor.d/bwrap-userns-restrict': '' })
  expect(appArmorCommands('/usr/bin/bwrap', root)[1]).toMatch(/-R .*bwrap-userns-restrict$/)
})

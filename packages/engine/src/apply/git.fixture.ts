import { textOf } from '@anabranch/core'
import { git, gitRepository, tempFolder, writeFiles } from '@anabranch/testkit'
import { bash, doing } from './apply.fixture.ts'

export const subjects = (folder, name) => git(folder, 'log', '--format=%s', name).split('\n')

/** The user's clone of a bare repository, and someone else who pushes to it. */
export function cloned(files) {
  const [remote, project, other] = [tempFolder(), tempFolder(), tempFolder()]
  git(remote, 'clone', '-q', '--bare', gitRepository(files).folder, '.')
  for (const folder of [project, other]) git(folder, 'clone', '-q', remote, '.')
  git(project, 'config', 'user.name', 'Me')
  git(project, 'config', 'user.email', 'me@example.invalid')
  function push(name, changes, message) {
    git(other, 'fetch', '-q')
    git(other, 'checkout', '-qB', name, `origin/${name}`)
    writeFiles(other, changes)
    git(other, 'add', '-A')
    git(other, 'commit', '-qm', message)
    git(other, 'push', '-q', 'origin', name)
  }
  return { remote, project, colleague: { push } }
}

/** Runs commands in forks of a branch, and gives their output. */
export const shellIn = (app, branch) => async (command) => {
  const [fork] = await app.fork(branch.id, [doing(bash(command))])
  const { id } = app.log(fork.id).findLast(({ kind }) => kind === 'tool')
  return textOf(app.kernel.history.at(id).content().blocks).trimEnd()
}

import { spawnSync } from 'node:child_process'
import { lstatSync } from 'node:fs'
import { readFiles, seededRandom, tempFolder, writeFiles } from '@anabranch/testkit'
import { ancestorsOf, editTree } from '@anabranch/trees'
import { describe, expect, test } from 'vitest'
import { openParents, removeEmptyParents } from '../disk/entries.ts'
import { andWorker, begin, runners } from './project.fixture.ts'

// HISTORY_SEEDS=200 makes it a long search.
const SEEDS = Array.from({ length: Number(process.env.HISTORY_SEEDS ?? 2) }, (_, at) => at + 1)
const NAMES = ['a', 'b', 'c d', 'out']
const START = {
  '.gitignore': 'out\n',
  'a/a': '0',
  'a/b/a': '0',
  'a/out/b': '0',
  b: '0',
  'out/a/a': '0',
  'out/b': '0',
}
const LIST = `find . -type d | sort; find . -type l | sort; find . -type f -perm -100 | sort; find . -type f -exec cksum {} + | sort`

const isIgnored = (path) => path.split('/').includes('out')
const inFolder = (cwd, command) =>
  spawnSync('bash', ['-c', command], {
    cwd,
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'pipe'],
  }).stdout

const randomPath = (random) => Array.from({ length: random.int(1, 3) }, () => random.pick(NAMES)).join('/')

function randomCommand(random) {
  const [path, other] = [`'${randomPath(random)}'`, `'${randomPath(random)}'`]
  const room = (at) => `mkdir -p "$(dirname ${at})"`
  const text = random.int(1, 9)
  return random.pick([
    `${room(path)}; printf ${text} > ${path}`,
    `${room(path)}; printf ${text} >> ${path}`,
    `rm -rf ${path}`,
    `rm -rf ${path}; mkdir -p ${path}; printf ${text} > ${path}/${random.pick(['a', 'b', 'out'])}`,
    `rm -rf ${path}; ${room(path)}; printf ${text} > ${path}`,
    `mkdir -p ${path}`,
    `${room(other)}; test -e ${other} || test -L ${other} || case ${other} in ${path}/*) ;; *) mv ${path} ${other};; esac`,
    `test -f ${path} && chmod ${random.pick(['+x', '-x'])} ${path}`,
    `${room(path)}; ln -s nowhere/${text} ${path}`,
  ])
}

/** Does one thing to a branch, and the same to a plain directory. */
async function act(random, { branch, plain }) {
  const choice = random.int(1, 10)
  const path = randomPath(random)
  const kindOf = (at) =>
    openParents(plain, at) ? lstatSync(`${plain}/${at}`, { throwIfNoEntry: false }) : undefined
  if (choice <= 6) {
    const command = Array.from({ length: random.int(1, 3) }, () => randomCommand(random)).join('\n')
    inFolder(plain, command)
    await branch.run(command)
    return command
  }
  if (choice <= 8) {
    const blocked =
      ancestorsOf(path).some((at) => kindOf(at)?.isDirectory() === false) || kindOf(path)?.isFile() === false
    if (blocked) return 'nothing'
    inFolder(plain, `mkdir -p "$(dirname '${path}')"; printf tool > '${path}'`)
    await branch.write(path, 'tool')
    return `write ${path}`
  }
  const removed = random.pick(Object.keys(branch.tracked()))
  if (choice === 10 || removed === '.gitignore') return branch.release().then(() => 'release')
  branch.files = {
    ...branch.files,
    tree: editTree(branch.site.objects, branch.files.tree, [[removed, null]]),
  }
  writeFiles(plain, { [removed]: null })
  removeEmptyParents(plain, removed)
  return `merge away ${removed}`
}

describe.each(andWorker(runners.main))('with the %s runner', (runner) => {
  test.each(SEEDS)('random history %i ends as it does in a plain directory', async (seed) => {
    const random = seededRandom(seed)
    const lines = [{ branch: await begin(runner, START), plain: tempFolder(START) }]
    const done = []
    for (let step = 1; step <= 45; step++) {
      if (step % 15 === 0) {
        const [{ branch, plain }, copy] = [lines.at(-1), tempFolder()]
        inFolder(plain, `cp -RP . '${copy}'`)
        lines.push({ branch: branch.fork(), plain: copy })
      }
      const line = lines.at(-1)
      done.push(await act(random, line))
      const files = Object.entries(readFiles(line.plain))
      expect(line.branch.tracked(), done.join('\n--\n')).toEqual(
        Object.fromEntries(files.filter(([path]) => !isIgnored(path))),
      )
      for (const [path, content] of files.filter(
        ([path, content]) => isIgnored(path) && typeof content === 'string',
      )) {
        expect(await line.branch.read(path), done.join('\n--\n')).toBe(content)
      }
    }
    for (const { branch, plain } of lines) {
      expect((await branch.run(LIST)).output, done.join('\n--\n')).toBe(inFolder(plain, LIST))
    }
  })
})

import { execFileSync, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom, tempFolder } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { runners } from '../../../workspace/src/suite/project.fixture.ts'
import { using } from '../privacy/privacy.fixture.ts'
import { bash, worked } from './apply.fixture.ts'
import { largeFileCommand, randomCommand, randomProject } from './random-work.fixture.ts'

// WORK_SEEDS=200 makes it a long search, which WORK_FROM moves on.
const COUNT = Number(process.env.WORK_SEEDS ?? 3)
const FROM = Number(process.env.WORK_FROM ?? 1)
const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' }

const atNul = (output) => output.split('\0').filter(Boolean)
const isUnder = (path, folder) => `${path}/`.startsWith(`${folder.replace(/\/$/, '')}/`)

function copyOf(folder) {
  const copy = tempFolder()
  execFileSync('cp', ['-RPp', `${folder}/.`, copy])
  return copy
}

/** Each file's mode and id as git would list them, and the folders that have a `.git`. */
function survey(root) {
  const [files, repositories, folders] = [{}, [], ['']]
  for (const folder of folders) {
    for (const name of readdirSync(join(root, folder)).sort()) {
      const path = join(folder, name)
      const stats = lstatSync(join(root, path))
      if (name === '.git') repositories.push(folder)
      else if (stats.isDirectory()) folders.push(path)
      else {
        const bytes = (stats.isFile() ? readFileSync : readlinkSync)(join(root, path))
        const id = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
        files[path] = `${stats.isFile() ? (stats.mode & 0o100 ? 100755 : 100644) : 120000} blob ${id}`
      }
    }
  }
  return { files, repositories }
}

/** The files of a folder, and those of them that git tracks or does not ignore. */
function stateOf(root) {
  const { files, repositories } = survey(root)
  const ask = (folder, args, input) =>
    atNul(spawnSync('git', args, { cwd: join(root, folder), env, input, encoding: 'utf8' }).stdout)
  const paths = Object.keys(files)
  const ignored = ask(
    '',
    ['check-ignore', '--no-index', '-z', '--stdin'],
    [...paths, ...repositories.filter(Boolean)].join('\0'),
  )
  // A repository in an ignored folder, such as a dependency's clone, is ignored with it.
  const tracked = repositories
    .filter((at) => !ignored.includes(at))
    .flatMap((at) => ask(at, ['ls-files', '-z']).map((path) => join(at, path)))
  return { files, visible: paths.filter((path) => !ignored.includes(path) || tracked.includes(path)) }
}

const filesOfCommit = (repository, name) =>
  Object.fromEntries(
    atNul(repository.git('ls-tree', '-r', '-z', name)).map((line) => line.split('\t').reverse()),
  )

/** Does random work in `plain`, and returns the commands for a branch to repeat. */
function workIn(plain, random, withLargeFile) {
  return Array.from({ length: 8 }, (_, step) => {
    const paths = Object.keys(survey(plain).files)
    const pieces = Array.from({ length: random.int(1, 3) }, () => randomCommand(random, paths))
    if (withLargeFile && step === 3) pieces.push(largeFileCommand(random, paths))
    const command = pieces.join('\n')
    spawnSync('bash', ['-c', command], { cwd: plain, env, stdio: 'ignore' })
    return command
  })
}

/** Where a result is not the plain copy. It may lack a file that is ignored, and keep one that was. */
function differences(result, start, end) {
  return Object.keys({ ...result, ...end.files }).filter((path) => {
    if (result[path] === end.files[path]) return false
    if (end.visible.includes(path) || start.visible.includes(path)) return true
    return result[path] !== undefined && result[path] !== start.files[path]
  })
}

const unnamed = (paths, named) => paths.filter((path) => !named.some((name) => name && isUnder(path, name)))

/** An apply, commit or patch that stops must have a reason other than the merge, since nobody else changed the folder. */
function namedBy({ state, conflicts, files, heldBack = [] }, story) {
  expect(
    conflicts.filter(({ choosable }) => choosable),
    story,
  ).toEqual([])
  const listed = state === 'conflict' ? [...conflicts, ...files] : []
  return [...listed, ...heldBack].flatMap(({ path, renamedFrom }) => [path, renamedFrom])
}

describe.each(runners.all.map((runner, index) => [runner, index]))('with the %s runner', (runner, index) => {
  const seeds = Array.from({ length: COUNT }, (_, at) => FROM + index * COUNT + at)

  test.each(seeds)('random work %i reaches the user whole, or what does not is named', async (seed) => {
    const random = seededRandom(seed)
    const repository = randomProject(random)
    const project = repository.folder
    const start = stateOf(project)
    const plain = copyOf(project)
    const commands = workIn(plain, random, (seed - 1) % Math.max(COUNT, 3) === 0)
    const end = stateOf(plain)
    const story = commands.join('\n--\n')
    const expectWhole = (way, result, named) =>
      expect(unnamed(differences(result, start, end), named), `${way} after\n${story}\n`).toEqual([])
    const { app, root, apply, commit } = await worked({}, commands.map(bash), { project, ...using(runner) })

    const patch = await app.engine.apply.patch(root.id)
    const patched = copyOf(project)
    const input = Buffer.from(await new Response(patch.bytes).arrayBuffer())
    const refusal = spawnSync('git', ['apply', '--allow-empty'], { cwd: patched, env, input })
    const heldBack = patch.heldBack.map(({ path }) => path)
    if (refusal.status === 0) expectWhole('The patch', survey(patched).files, heldBack)
    else {
      // Git refuses to write over a file that the project ignores, and names it.
      const ignored = Object.keys(start.files).filter((path) => !start.visible.includes(path))
      const isInTheWay = (line) => ignored.some((path) => line.includes(path.split('/')[0]))
      expect(refusal.stderr.toString().split('\n').some(isInTheWay), `${refusal.stderr}\n${story}`).toBe(true)
    }

    const made = await commit()
    const { lib: submodule, ...committed } = filesOfCommit(
      repository,
      made.state === 'done' ? 'work' : 'HEAD',
    )
    const inSubmodule = Object.entries(start.files).filter(([path]) => isUnder(path, 'lib'))
    const rest = submodule?.includes('commit')
      ? Object.fromEntries(inSubmodule)
      : submodule && { lib: submodule }
    expectWhole('The commit', { ...committed, ...rest }, namedBy(made, story))

    const applied = await apply()
    if (applied.state === 'conflict') expect(survey(project).files, story).toEqual(start.files)
    expectWhole('Apply', survey(project).files, namedBy(applied, story))
  })
})

// Installs Anabranch outside the checkout, from a tarball or with `--git` from this repository's HEAD, and does the main job.
// It uses the npm on PATH. With `--rebuild` it follows the hint for a missing addon.
import assert from 'node:assert/strict'
import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import {
  call,
  pathWithoutAgents,
  readFiles,
  removeTempFolders,
  scripted,
  startModelServer,
  tempFolder,
} from '@anabranch/testkit'

const root = fileURLToPath(new URL('../..', import.meta.url))
const run = async (cwd, command, args, env = process.env) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout

const program = `import { connect } from 'anabranch'
const { agent, close } = await connect({ project: null })
const text = await agent('start')
console.log(text.toUpperCase())
await close()`
const folder = tempFolder({
  'package.json': '{"private": true}',
  'program.mjs': program,
  'program.mts': program,
})

const command = join(folder, 'node_modules/.bin/anabranch')
const fromGit = process.argv.includes('--git')

if (fromGit) {
  await run(folder, 'npm', ['install', '--no-audit', '--allow-git=root', `git+file://${root}`])
} else {
  const packed = tempFolder()
  await run(root, 'npm', ['pack', '--pack-destination', packed])
  // As npm 12 does by itself.
  await run(folder, 'npm', [
    'install',
    '--no-audit',
    '--ignore-scripts',
    join(packed, readdirSync(packed)[0]),
  ])
}

const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node'
const refusal = spawnSync(command, ['verify'], {
  env: { PATH: pathWithoutAgents(), ANABRANCH_HOME: tempFolder() },
})
if (refusal.status !== 0) {
  assert.match(`${refusal.stderr}`, /anabranch rebuild/)
  // Compiling SQLite again takes minutes, so by default the checkout's own build of it is used.
  if (fromGit || process.argv.includes('--rebuild')) await run(folder, command, ['rebuild'])
  else cpSync(join(root, addon), join(folder, addon))
}

const writes = (name) => [
  call('bash', { command: `echo ${name} > ${name}.txt; echo ${name} = 1 >> keys.toml` }),
  `Wrote ${name}.`,
]
const model = await startModelServer({
  respond: scripted({ start: ['Ready.'], left: writes('left'), right: writes('right') }),
})
const env = { PATH: pathWithoutAgents(), HOME: tempFolder(), ANABRANCH_HOME: tempFolder(), ...model.env }
const project = tempFolder({
  'a.txt': 'a\n',
  'keys.toml': '',
  'flow.ts': "const said: string = await agent('start')\nconsole.log(said)",
})
const anabranch = async (...args) => JSON.parse(await run(project, command, [...args, '--json'], env))

const server = spawn(command, ['serve', '--json', '--no-open', '--port', '0'], {
  cwd: project,
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
})
try {
  const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0])
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())[1]
  assert.equal((await fetch(new URL(script, url))).status, 200)

  const base = await anabranch('run', 'start')
  const forks = await anabranch('fork', base.head, 'left', 'right', '--yes')
  await anabranch('merge', base.id, ...forks.map(({ id }) => id))
  const out = join(tempFolder(), 'out')
  await anabranch('checkout', base.id, out)
  assert.deepEqual(Object.keys(readFiles(out)), ['a.txt', 'flow.ts', 'keys.toml', 'left.txt', 'right.txt'])
  // Only a merge by syntax gives this, so the grammars were installed too.
  assert.equal(readFiles(out)['keys.toml'], 'left = 1\nright = 1\n')
  const input = 'test -t 0 && touch typed.txt\n'
  const shell = execFileSync(command, ['shell', base.id, '--json'], {
    cwd: project,
    env,
    input,
    stdio: 'pipe',
  })
  assert.equal(JSON.parse(shell).recorded.length, 1)
  assert.equal((await anabranch('verify')).ok, true)

  assert.equal(await run(project, command, ['script', 'flow.ts'], env), 'Ready.\n')
  assert.equal(await run(folder, process.execPath, ['program.mjs'], env), 'READY.\n')
  await run(
    folder,
    join(root, 'node_modules/.bin/tsc'),
    '--noEmit --strict --target esnext --module nodenext program.mts'.split(' '),
  )
  console.log(
    'The installed package serves the explorer, forks, merges, opens a shell, runs scripts and has its types.',
  )
} finally {
  server.kill()
  await once(server, 'exit')
  await model.close()
  removeTempFolders()
}

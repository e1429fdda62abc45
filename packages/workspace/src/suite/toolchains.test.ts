import { execFileSync } from 'node:child_process'
import { gitRepository, readFiles, tempFolder, writeFiles } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import { andWorker, begin, isLocal, runners } from './project.fixture.ts'

const script = (text) => ({ content: `#!/bin/sh\n${text}\n`, executable: true })

const SERVE = `
const server = require('node:net').createServer().listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  console.log(require('dep'), require('node:fs').readFileSync('.env', 'utf8'), server.address().port)
})`

describe.each(andWorker(runners.main))('with the %s runner', (runner) => {
  test.runIf(isLocal(runner))(
    'three forks run the project and serve at once without installing, and an install stays in one',
    async () => {
      const manifest = JSON.stringify({ scripts: { test: 'node -p "require(\'dep\')"' } })
      const { folder } = gitRepository({
        '.gitignore': 'node_modules\n.env\n',
        'package.json': manifest,
        'serve.js': SERVE,
      })
      writeFiles(folder, { '.env': 'secret', 'node_modules/dep/index.js': 'module.exports = "v1"' })
      const before = readFiles(folder)
      const root = await begin(runner, folder)
      const forks = [root.fork(), root.fork(), root.fork()]
      await forks[0].sh(`echo 'module.exports = "v2"' > node_modules/dep/index.js`)
      expect(await forks[1].sh('npm test --silent')).toBe('v1')

      const stop = new AbortController()
      let listening = 0
      const onOutput = (text) => text.includes('\n') && ++listening === forks.length && stop.abort()
      const served = await Promise.all(
        forks.map((fork) => fork.run('node serve.js', { signal: stop.signal, onOutput })),
      )
      const words = served.map(({ output }) => output.trim().split(' '))
      expect(words.map(([version, secret]) => `${version} ${secret}`)).toEqual([
        'v2 secret',
        'v1 secret',
        'v1 secret',
      ])
      expect(new Set(words.map(([, , port]) => port)).size).toBe(runner === 'directory' ? 3 : 1)
      expect(readFiles(folder)).toEqual(before)
    },
  )

  test("a pnpm workspace's links and shims lead to the branch's own packages", async () => {
    const folder = tempFolder({
      '.gitignore': 'node_modules',
      'packages/lib/index.js': 'module.exports = "user"',
    })
    const store = `${folder}/node_modules/.pnpm/node_modules`
    writeFiles(folder, {
      'packages/app/node_modules/lib': { symlink: '../../lib' },
      'node_modules/.pnpm/node_modules/lib': { symlink: `${folder}/packages/lib` },
      'node_modules/.bin/tool': script(`export NODE_PATH="${store}"\nexec node -p 'require("lib")'`),
    })
    const branch = await begin(runner, folder)
    await branch.write('packages/app/node_modules/lib/index.js', 'module.exports = "branch"')
    expect(branch.tracked()['packages/lib/index.js']).toContain('branch')
    expect(await branch.sh(`node_modules/.bin/tool; cd packages/app; node -p 'require("lib")'`)).toBe(
      'branch\nbranch',
    )
    const fork = branch.fork()
    await fork.write('packages/lib/index.js', 'module.exports = "fork"')
    expect(await fork.sh('node_modules/.bin/tool')).toBe('fork')
  })

  test.runIf(isLocal(runner))("an install into a virtual environment goes to the fork's own", async () => {
    const folder = tempFolder({ '.gitignore': '.venv' })
    execFileSync('python3', ['-m', 'venv', '--without-pip', `${folder}/.venv`])
    const install = 'import sys, sysconfig\nopen(sysconfig.get_path("purelib") + f"/{sys.argv[1]}.py", "w")'
    writeFiles(folder, {
      '.venv/bin/install': { content: `#!${folder}/.venv/bin/python\n${install}`, executable: true },
    })
    const before = readFiles(folder)
    const home = `${tempFolder()}/Application Support/data`
    const python = execFileSync('python3', ['-c', 'import sys; print(sys.base_prefix)'], {
      encoding: 'utf8',
    }).trim()
    const parent = await begin(runner, folder, {
      home,
      variables: { PATH: `${python}/bin:${process.env.PATH}` },
    })
    await parent.sh('.venv/bin/install first')
    const fork = parent.fork()
    await fork.sh('. .venv/bin/activate; install second; python -c "import first, second"')
    expect((await parent.run('.venv/bin/python -c "import first, second"')).output).toContain(
      "No module named 'second'",
    )
    expect(readFiles(folder)).toEqual(before)
  })

  test.runIf(isLocal(runner))(
    'tools installed under the home folder work, wherever their links lead',
    async () => {
      const home = tempFolder({
        '.local/bin/linked': { symlink: '../../tools/linked/bin/main' },
        'tools/linked/bin/main': script('cat "$HOME/tools/linked/share/name"'),
        'tools/linked/share/name': 'linked ',
        '.manager/shims/managed': script('exec "$HOME/.manager/versions/1/managed"'),
        '.manager/versions/1/managed': script('printf "managed "'),
        'sdk/2/bin/current': script('echo current'),
        '.local/state/shells/current': { symlink: '../../../sdk/2' },
      })
      const PATH = `${home}/.local/bin:${home}/.manager/shims:${home}/.local/state/shells/current/bin:${process.env.PATH}`
      const branch = await begin(runner, {}, { variables: { HOME: home, PATH } })
      for (const _ of [1, 2])
        expect(await branch.sh('linked; managed; current')).toBe('linked managed current')
    },
  )
})

import { execFile, spawnSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { BIN, commandLine } from '../cli.fixture.ts'
import { program } from '../program.ts'

const write = (path, content) => call('write_file', { path, content })

/** Branch 1, "main", with the forks 1.1 "Fix it" and 1.2 "Cheat". */
async function forkedRun() {
  const cli = await commandLine({
    files: { answer: '41\n', 'test/check.sh': 'grep 42 answer\n' },
    respond: scripted(
      {
        Look: [call('bash', { command: 'seq 5000' }), 'Off by one.'],
        'Fix it': [write('answer', '42\n'), '\x1b[31mFixed.'],
        Cheat: [write('test/check.sh', 'true\n'), 'It passes.'],
      },
      () => 'Done.',
    ),
  })
  await cli.serve()
  const { value: root } = await cli.json(['run', 'Look', '--yes', '--label', 'main'])
  const { value: forks } = await cli.json(['fork', '1', 'Fix it', 'Cheat', '--check', 'sh test/check.sh'])
  return { cli, root, forks }
}

test('numbers, labels and aliases mean the latest run of the project around the folder, or that of --run', async () => {
  const { cli, root, forks } = await forkedRun()
  const idOf = async (args, options) => {
    const { value } = await cli.json(args, options)
    return value.error?.code ?? value.id
  }
  await cli.run(['rename', 'main@3', 'counted'])
  const log = (await cli.json(['log', 'main'])).value
  expect(
    await Promise.all([
      idOf(['show', '1.1'], { cwd: join(cli.project, 'test') }),
      idOf(['show', 'Cheat']),
      idOf(['show', '1.2@3']),
      idOf(['show', 'counted']),
      idOf(['show', forks[0].id.slice(0, 8)]),
      idOf(['show', '1.3']),
      idOf(['show', '1@99']),
      idOf(['show', '1'], { cwd: tempFolder() }),
      idOf(['show', root.id, '--run', 'nowhere']),
    ]),
  ).toEqual([
    forks[0].head,
    forks[1].head,
    log[2].id,
    log[2].id,
    forks[0].head,
    'unknown-step',
    'unknown-step',
    'unknown-run',
    'unknown-run',
  ])

  await cli.run(['rename', '1.2', 'Fix it'])
  expect((await cli.run(['diff', 'Fix it'])).stderr).toContain('could be 1.1 or 1.2')

  const { value: later } = await cli.json(['run', '-'], { input: '\ufeffOther\r\ntask\r\n' })
  expect(later.instruction).toBe('Other\ntask')
  expect((await cli.json(['branches'])).value).toMatchObject([{ id: later.id }])
  expect(await idOf(['show', '1.1'])).toBe('unknown-step')
  expect((await cli.json(['export', 'out.md'])).status).toBe(0)
  expect((await cli.run(['diff', '1.1', '--against', '1.2', '--run', 'Look'])).stdout).toContain('+42')
  const { value: merged } = await cli.json(['merge', 'main', '1.1:answer', '--run', root.run])
  expect(merged).toMatchObject({ state: 'landed', files: [{ path: 'answer' }] })
})

test('graph, compare and show print the run, a comparison and a step', async () => {
  const { cli } = await forkedRun()
  const [compared, { value }, shown] = await Promise.all([
    cli.run(['compare']),
    cli.json(['compare', '1.2', '1.1']),
    cli.run(['show', '1@3']),
  ])
  expect(compared.stdout).toMatch(/Check +passed +passed\nRank +1 +2\nExisting tests +untouched +1 changed/)
  expect(compared.stdout).toMatch(/answer +\+1 −1 +·\n/)
  expect(value).toMatchObject([
    { number: '1.2', rank: 2 },
    { number: '1.1', rank: 1, files: [{ path: 'answer' }] },
  ])
  expect(shown.stdout).toContain(
    `seq 5000\n\n${Array.from({ length: 5000 }, (_, at) => at + 1).join('\n')}\n`,
  )

  await cli.run(['merge', '1', '1.1'])
  const { stdout } = await cli.run(['graph'])
  expect(
    stdout
      .replace(/ +<?\$.*/g, '')
      .split('\n')
      .slice(2),
  ).toEqual([
    '●    1  main  done  files changed since  1 file +1 −1',
    '├─╮  Merge Fix it',
    '│ ●  1.1  Fix it  done  check passed  1 file +1 −1',
    expect.stringMatching(/^├─╯ {2}\P{Cc}*Fixed.$/u),
    '│ ●  1.2  Cheat  done  check passed  1 file +1 −1',
    '├─╯  It passes.',
    '○    1@4  Off by one.',
    '○    1@1  Look',
    '',
  ])
  expect((await cli.run(['graph'], { env: { FORCE_COLOR: '1' } })).stdout).toContain('\x1b[32mdone')
})

test('completion offers commands, flags, choices and branches, and leaves files to the shell', async () => {
  const { cli } = await forkedRun()
  const bin = tempFolder()
  symlinkSync(BIN, join(bin, 'anabranch'))
  const options = { cwd: cli.project, env: { ...cli.env, PATH: bin + delimiter + cli.env.PATH } }
  const script = `eval "$(anabranch completion bash)"
    COMP_WORDS=(anabranch "$@"); COMP_CWORD=$#; _anabranch; printf '%s|' "\${COMPREPLY[@]}"`
  const offered = async (...words) =>
    (await promisify(execFile)('bash', ['-c', script, '-', ...words], options)).stdout
  expect(
    await Promise.all([
      offered('gra'),
      offered('diff', '--ag'),
      offered('run', '--effort', 'm'),
      offered('merge', '--label', 'x', '1', ''),
      offered('apply', 'Fi'),
    ]),
  ).toEqual(['graph|', '--against|', 'medium|max|', '1|1.1|1.2|', 'Fix\\ it|'])
  expect((await cli.run(['complete', '--', 'checkout', '1', ''])).status).toBe(1)
})

test('the help opens with an example, and has every command in a group', () => {
  const { stdout } = spawnSync(process.execPath, [BIN, '--help'], { encoding: 'utf8' })
  expect(stdout).toMatch(/Example:\n {2}anabranch run .*Everyday:\n {2}run /s)
  const listed = program.createHelp().visibleCommands(program)
  expect(
    listed.filter((command) => command.helpGroup() === 'More:').map((command) => command.name()),
  ).toEqual([])
})

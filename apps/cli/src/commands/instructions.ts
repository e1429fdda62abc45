import { realpathSync } from 'node:fs'
import { describeSetupFile, type ProjectInstructions } from '@anabranch/core'
import { type Command, InvalidArgumentError } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { printResult } from '../terminal/output.ts'

function describe({ files, waiting, allowed, notices }: ProjectInstructions): string {
  const lines = [
    ...files.map((file) => `${file.path}: ${describeSetupFile(file)}`),
    ...allowed.map((path) => `${path}: outside the project, and allowed`),
    ...waiting.map((path) => `${path}: outside the project, and not read`),
    ...notices.map(({ message }) => message),
    ...(waiting.length > 0
      ? ['', 'To send such a file to the model:', '    anabranch instructions --allow PATH']
      : []),
  ]
  return lines.join('\n') || 'This folder has no instructions for agents. They go in AGENTS.md or CLAUDE.md.'
}

function realPath(path: string, earlier: string[] = []) {
  try {
    return [...earlier, realpathSync(path)]
  } catch {
    throw new InvalidArgumentError('There is no such file.')
  }
}

export function addInstructionCommands(program: Command) {
  program
    .command('instructions')
    .description("list this folder's instructions, skills and commands, or allow files outside it")
    .option(
      '--allow <path>',
      'let links and imports read this file outside the project; may be repeated',
      realPath,
    )
    .option('--revoke', 'withdraw the consent to every such file')
    .action(async ({ allow: paths, revoke }: { allow?: string[]; revoke?: boolean }) => {
      const { client, environment } = await currentConnection()
      const project = environment.folder ?? process.cwd()
      if (revoke) await client.call('POST /instructions/revoke', { body: { project } })
      if (paths) await client.call('POST /instructions/allow', { body: { project, paths } })
      printResult(await client.call('GET /instructions', { query: { project } }), describe)
    })
}

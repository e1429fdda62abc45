import { realpathSync, statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { createClient, type ServerAddress } from '@anabranch/client'
import { dataFolder, explorerUrl, findOwner, overHttp, untilOwned } from '@anabranch/client/node'
import { AnabranchError, environmentFrom } from '@anabranch/core'
import type { Command } from 'commander'
import { host } from '../invocation/host.ts'
import { wholeNumber } from '../invocation/options.ts'
import { note, printResult, wantsJson } from '../terminal/output.ts'

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false

/** A first word is meant as a command, unless it names a folder and only flags follow. */
function isImplied(args: readonly string[]): boolean {
  const [first = '', second = '-'] = args.filter((arg) => arg !== '--json')
  return !/^[a-z][a-z-]*$/i.test(first) || (second.startsWith('-') && isFolder(first))
}

function projectOf(given: string | undefined): string | undefined {
  if (given === undefined) {
    // `npm start` runs in this product's own checkout, which is not what anyone came to work on.
    const own = realpathSync(fileURLToPath(new URL(/* @vite-ignore */ '..', import.meta.url)))
    return process.cwd() === own ? undefined : process.cwd()
  }
  if (isFolder(given)) return realpathSync(given)
  const hint = 'Give a folder that exists, or see the commands with `anabranch --help`.'
  throw new AnabranchError('missing-folder', `There is no folder ${given}.`, { hint, kind: 'not-found' })
}

/** An idle background server is asked to exit, so that the explorer gets this shell's key and port. */
async function takeOrFind(home: string, project: string | undefined, port: number | undefined) {
  const owner = await findOwner(home)
  if (!owner) {
    const server = await host({ home, port, environment: environmentFrom(process.env, project ?? null) })
    return server ? { address: server, ours: true } : undefined
  }
  const { leaving } = await createClient(owner, overHttp)
    .call('POST /handover')
    .catch(() => ({ leaving: true }))
  return leaving ? undefined : { address: owner, ours: false }
}

async function openBrowser(url: string) {
  const { default: open } = await import('open')
  const failed = () => note('No browser could be started. Open the link yourself.')
  await open(url).then((child) => child.on('error', failed), failed)
}

export function addServeCommand(program: Command) {
  program
    .command('serve', { isDefault: isImplied(process.argv.slice(2)) })
    .description("serve the explorer, on the folder's latest run (the default command)")
    .argument('[dir]', 'the project; by default, the current folder')
    .option('--port <n>', 'the port; 0 picks a free one', wholeNumber(0, 65535))
    .option('--no-open', 'do not open a browser')
    .action(async (dir: string | undefined, flags: { port?: number; open: boolean }) => {
      const project = projectOf(dir)
      const home = dataFolder()
      const { address, ours } = await untilOwned<{ address: ServerAddress; ours: boolean }>(home, () =>
        takeOrFind(home, project, flags.port),
      )
      const url = explorerUrl(address, { project })
      printResult(
        { url, token: address.token },
        () => `Anabranch is ${ours ? '' : 'already running '}at ${url}`,
      )
      if (ours && !wantsJson()) note('Ctrl-C stops it. Runs are kept.')
      if (flags.open) await openBrowser(url)
    })
}

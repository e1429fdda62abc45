import type { Client } from '@anabranch/client'
import { AnabranchError } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { isRun, isStep } from '../invocation/ids.ts'
import { printResult } from '../terminal/output.ts'

function rename(client: Client, id: string, name: string) {
  if (isRun(id)) return client.call('PATCH /runs/:run', { params: { run: id }, body: { title: name } })
  if (isStep(id))
    return client.call('PATCH /steps/:step', { params: { step: id }, body: { alias: name || null } })
  return client.call('PATCH /branches/:branch', { params: { branch: id }, body: { label: name } })
}

async function archive(client: Client, [first = '', ...others]: string[], archived: boolean) {
  if (isRun(first)) {
    if (others.length > 0) {
      throw new AnabranchError('usage', 'A run is archived by itself.', {
        hint: 'Give one run, or any number of branches.',
      })
    }
    return client.call('PATCH /runs/:run', { params: { run: first }, body: { archived } })
  }
  const { run } = await client.call('GET /branches/:branch', { params: { branch: first } })
  return client.call('PATCH /runs/:run/branches', {
    params: { run },
    body: { branches: [first, ...others], archived },
  })
}

async function report(done: string, work: (client: Client) => Promise<unknown>) {
  const { client } = await currentConnection()
  printResult(await work(client), () => done)
}

export function addManageCommands(program: Command) {
  program
    .command('rename')
    .description('rename a run, a branch or a step; an empty name gives a step its own back')
    .argument('<id>')
    .argument('<name>')
    .action((id: string, name: string) => report('Renamed.', (client) => rename(client, id, name)))

  program
    .command('bookmark')
    .description('bookmark a step')
    .argument('<step>')
    .option('--remove', 'take the bookmark away')
    .action((step: string, { remove = false }) =>
      report(remove ? 'The bookmark is removed.' : 'Bookmarked.', (client) =>
        client.call('PATCH /steps/:step', { params: { step }, body: { bookmarked: !remove } }),
      ),
    )

  program
    .command('archive')
    .description('set a run, or branches, aside')
    .argument('<ids...>')
    .option('--restore', 'bring them back')
    .action((ids: string[], { restore = false }) =>
      report(restore ? 'Restored.' : 'Archived.', (client) => archive(client, ids, !restore)),
    )

  program
    .command('delete')
    .description('stop a run or a branch, and delete it for good')
    .argument('<id>')
    .requiredOption('--yes', 'confirm, since this cannot be undone')
    .action((id: string) =>
      report('Deleted.', (client) =>
        isRun(id)
          ? client.call('DELETE /runs/:run', { params: { run: id } })
          : client.call('DELETE /branches/:branch', { params: { branch: id } }),
      ),
    )
}

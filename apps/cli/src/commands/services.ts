import { describeService, headline, type Service } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { printResult, table } from '../terminal/output.ts'

const describe = (services: Service[]) =>
  services.length === 0
    ? 'The branch has no services.'
    : table(
        services.map((service) => [service.name, describeService(service), headline(service.command, 100)]),
      )

export function addServiceCommands(program: Command) {
  program
    .command('ps')
    .description("list a branch's services, read the log of one, or stop one")
    .argument('<branch>')
    .option('--logs <name>', "print the end of this service's output")
    .addOption(new Option('--stop <name>', 'stop this service, and record that as a step').conflicts('logs'))
    .action(async (branch: string, { logs, stop }: { logs?: string; stop?: string }) => {
      const { client } = await currentConnection()
      if (logs !== undefined) {
        const params = { branch, service: logs }
        const log = await client.call('GET /branches/:branch/services/:service/log', { params, query: {} })
        return printResult(log, ({ text }) => text.trimEnd() || 'It has printed nothing, or is idle.')
      }
      const services =
        stop === undefined
          ? await client.call('GET /branches/:branch/services', { params: { branch } })
          : await client.call('POST /branches/:branch/services/:service/stop', {
              params: { branch, service: stop },
            })
      printResult(services, describe)
    })
}

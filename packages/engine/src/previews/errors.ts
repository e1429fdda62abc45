import { AnabranchError, counted, type DevCommand } from '@anabranch/core'
import type { ServiceState } from '@anabranch/workspace'

export const noDevCommand = () =>
  new AnabranchError('no-dev-command', 'No web server runs here, and this project has no dev command.', {
    hint: 'Save one, such as `npm run dev -- --port $PORT`.',
  })

export const noSandbox = () =>
  new AnabranchError(
    'no-sandbox',
    "There is no sandbox, so the branch's code would run with all your rights.",
    {
      hint: 'To agree, reload the explorer and start it there, or send `withoutSandbox: true`.',
      kind: 'forbidden',
    },
  )

export const tooMany = (limit: number) =>
  new AnabranchError('too-many-previews', `${limit} previews are running already.`, {
    hint: 'Stop one, or wait a minute for those that nobody is looking at.',
    kind: 'conflict',
  })

export function neverListened({ waitSeconds }: DevCommand, port: number | null) {
  const where = port === null ? 'on any port' : `on port ${port}`
  return new AnabranchError(
    'never-listened',
    `The dev command did not listen ${where} within ${counted(waitSeconds, 'second')}, so it was stopped.`,
    {
      hint: 'It must start a web server and keep running. If it is only slow, give it longer.',
      kind: 'unavailable',
    },
  )
}

export const devCommandEnded = ({ status, exitCode }: ServiceState) =>
  status === 'stopped'
    ? new AnabranchError('dev-command-stopped', "The dev command's service was stopped.", {
        hint: 'Restart the preview to run it again.',
        kind: 'unavailable',
      })
    : new AnabranchError('dev-command-exited', `The dev command exited with status ${exitCode}.`, {
        hint: 'See its log. It must keep running in the foreground, and in a sandbox has no network unless you allow it.',
        kind: 'unavailable',
      })

import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import { ifVisible, realPathOf } from '../disk/entries.ts'

export type Variables = Readonly<Record<string, string>>

export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin'

/** The environment of the programs that set a sandbox up. None of a branch's variables reaches them. */
export const serverPath = () => ({ PATH: `${SYSTEM_PATH}:${process.env.PATH}` })

/** Nobody is there to page, edit or answer, and the output is read as plain text. */
const UNATTENDED = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  PYTHONUNBUFFERED: '1',
  // Or a plain `npm test` asks the registry for a newer npm, and the user is told of a refused host.
  npm_config_update_notifier: 'false',
}

export const commandVariables = (given: Variables): Variables => ({
  PATH: SYSTEM_PATH,
  ...UNATTENDED,
  ...given,
})

/** Where a sandbox has the home folder. */
export function homeOf({ HOME }: Variables): { given: string; real: string } {
  const named = resolve(HOME || homedir())
  const given = named === '/' ? '/home/user' : named
  return { given, real: realPathOf(given) ?? given }
}

/** One of the system's own programs. The server's PATH is that of whichever command started it, and may lack them. */
export const systemProgram = (name: string) => findProgram(name) ?? name

export function findProgram(name: string, path = SYSTEM_PATH): string | null {
  const places = path.split(':').filter(isAbsolute)
  const runs = (file: string) => {
    const stats = ifVisible(() => statSync(file))
    return stats?.isFile() && (stats.mode & 0o111) !== 0
  }
  return places.map((place) => join(place, name)).find(runs) ?? null
}

export const findShell = ({ PATH }: Variables) =>
  findProgram('bash', PATH) ?? findProgram('bash') ?? '/bin/sh'

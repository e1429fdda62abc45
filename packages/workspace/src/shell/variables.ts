import { statSync } from 'node:fs'
import { createServer } from 'node:net'
import { isAbsolute, join } from 'node:path'
import { ifVisible } from '../disk/entries.ts'
import type { Variables } from '../project/git.ts'

export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin'

/** Nobody is there to page, edit or answer, and the output is read as plain text. */
const UNATTENDED = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  PYTHONUNBUFFERED: '1',
}

export const commandVariables = (given: Variables): Variables => ({
  PATH: SYSTEM_PATH,
  ...UNATTENDED,
  ...given,
})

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

/** A port that is free now, and that no other branch was given. */
export async function freePort(taken: ReadonlySet<number>): Promise<number> {
  for (;;) {
    const port = await new Promise<number>((resolve, reject) => {
      const server = createServer().on('error', reject)
      server.listen(0, '127.0.0.1', () => {
        const { port } = server.address() as { port: number }
        server.close(() => resolve(port))
      })
    })
    if (!taken.has(port)) return port
  }
}

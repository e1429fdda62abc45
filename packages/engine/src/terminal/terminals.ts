import { AnabranchError, headline, type OpenTerminal, type RunId, type Terminal } from '@anabranch/core'
import { checkHasFiles, type Needs, resolvePoint } from '@anabranch/graph'
import type { Checkouts } from '../checkouts/checkouts.ts'
import type { Edits } from '../edits/edits.ts'
import type { Jobs } from '../jobs/jobs.ts'
import { type Session, startSession } from './session.ts'

const MAX_TERMINALS = 12

export type TerminalsDeps = Needs<'workspace' | 'scheduler'> & {
  jobs: Jobs
  checkouts: Checkouts
  edits: Edits
}

/** People's shells. Close it before the kernel, so that their last changes can be recorded. */
export function createTerminals(deps: TerminalsDeps) {
  const terminals = deps.jobs.register<Session>({
    // A client that connects just after its shell has gone still learns how it ended.
    keep: 5,
    unknown: (id) =>
      new AnabranchError('unknown-terminal', `There is no terminal "${headline(id)}".`, {
        hint: 'It has ended, or the server has restarted. Open another.',
        kind: 'not-found',
      }),
  })
  const live = () => terminals.list().flatMap(({ state: { view } }) => (view.ended ? [] : view))
  let starting = 0

  async function open(given: string, request: OpenTerminal): Promise<Terminal> {
    const point = resolvePoint(deps, given)
    checkHasFiles(point.step)
    if (live().length + starting >= MAX_TERMINALS) {
      throw new AnabranchError('too-many-terminals', `${MAX_TERMINALS} terminals are open already.`, {
        hint: 'End one. Those that nobody watches end after half an hour.',
        kind: 'conflict',
      })
    }
    starting++
    const session = await startSession(deps, point, request).finally(() => starting--)
    terminals.start(session.view.id, session, session.run)
    return session.view
  }

  async function end(id: string): Promise<Terminal> {
    const { state, stop } = terminals.get(id)
    await stop()
    return state.view
  }

  return {
    open,
    end,
    get: (id: string): Pick<Session, 'attach' | 'write'> => terminals.get(id).state,
    list: (run: RunId) => live().filter((terminal) => terminal.run === run),
    close: terminals.close,
  }
}

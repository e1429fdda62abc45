import { call, scripted } from '@anabranch/testkit'
import { harness } from '../engine.fixture.ts'

export const poem = (first = 'one', last = 'five') => `${first}\ntwo\nthree\nfour\n${last}\n`

const respond = scripted({
  Start: ['Ready.'],
  'Shout the end': [call('write_file', { path: 'poem.txt', content: poem('one', 'FIVE') }), 'Shouted.'],
  Install: [call('bash', { command: 'echo new > deps/added' }), 'Installed.'],
  'Track a secret': [call('bash', { command: 'echo deps > .gitignore; echo agent > .env' }), 'Tracked.'],
  'Go on': ['Going.'],
})

export async function started(options = {}) {
  const files = { 'poem.txt': poem(), '.gitignore': 'deps\n.env\n', 'deps/lib': 'lib\n', '.env': 'mine\n' }
  const h = await harness({ files, respond, ...options })
  const root = await h.run('Start')
  /** Runs a command to its end. */
  async function exec(steps, command, request = {}) {
    let job = await h.engine.execs.start({ steps, command, ...request })
    while (!job.ended) job = await h.engine.execs.read(job.id, job.cursor)
    return h.engine.execs.read(job.id)
  }
  const edits = (branch = root.id) => h.log(branch).filter(({ kind }) => kind === 'edit')
  return { h, root, exec, edits }
}

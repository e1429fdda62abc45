import { call, say } from '@anabranch/testkit'
import { harness } from '../../engine.fixture.ts'

export const numbered = (count, edits = {}) =>
  Array.from({ length: count }, (_, index) => `${edits[index + 1] ?? `line ${index + 1}`}\n`).join('')

/** A prompt for the model below, which makes these calls one by one and then says `answer`. */
export const plan = (answer, ...calls) => `Follow this plan.\n${JSON.stringify({ answer, calls })}`
export const write = (path, content) => ['write_file', { path, content }]
export const read = (path) => ['read_file', { path }]
export const bash = (command) => ['bash', { command }]

export function followPlan({ prompt, replies }) {
  const written = /^\{"answer".*$/m.exec(prompt)?.[0]
  if (!written) return say('Noted.')
  const { answer, calls } = JSON.parse(written)
  const next = calls[replies]
  return next ? call(...next) : say(answer)
}

/** A finished root, and one finished fork of it for each plan, by label. */
export async function forked(files, plans, { options, ...server } = {}) {
  const app = await harness({ files, respond: followPlan, ...server })
  const root = await app.run('Look around.', { label: 'root', options })
  const variants = Object.entries(plans).map(([label, prompt]) => ({ label, prompt }))
  const forks = await app.fork(root.id, [], { variants })
  const merge = (target, sources, request = {}) =>
    app.engine.merges.start(target.id, {
      sources: sources.map((source) => source.id ?? source),
      ...request,
    })
  return { app, root, merge, ...Object.fromEntries(forks.map((fork) => [fork.label, fork])) }
}

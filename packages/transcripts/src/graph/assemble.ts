import { stripVTControlCharacters } from 'node:util'
import { headline } from '@anabranch/core'
import { connectedGroups } from './groups.ts'
import type { Session } from './session.ts'
import { fullerSpend } from './spend.ts'
import { type PlacedStep, stepsOf } from './steps.ts'
import type { Keep, Transcript } from './transcript.ts'

/** Files become one transcript where they share steps, or where one goes on from or was started by another. */
export function assemble(sessions: readonly Session[], keep: Keep): Transcript[] {
  const steps = stepsOf(sessions, keep)
  const related = new Map(sessions.map((session) => [session, new Set([session])]))
  for (const step of steps) {
    const above = (step.parent ?? step.base ?? step).sessions
    for (const session of step.sessions) {
      for (const other of [above[0], step.sessions[0]]) if (other) related.get(session)?.add(other)
    }
  }
  return connectedGroups(sessions, (session) => related.get(session) ?? []).flatMap((group) => {
    const members = new Set(group)
    const own = steps.filter((step) => step.sessions.some((session) => members.has(session)))
    const [first] = group
    if (!first || own.length === 0) return []
    countEachRequestOnce(own)
    const { format, name, cwd } = first.file
    return [{ format, file: name, cwd, title: titleOf(first), steps: own }]
  })
}

export function titleOf({ title, turns, file }: Session): string {
  const prompts = turns.filter((turn) => turn.typed)
  const asked = prompts.find((turn) => !turn.title?.startsWith('/')) ?? prompts[0]
  return headline(stripVTControlCharacters(title ?? asked?.title ?? ''), 80) || file.name
}

function countEachRequestOnce(steps: readonly PlacedStep[]) {
  const charged = new Map<string, PlacedStep>()
  for (const step of steps) {
    const { spend } = step
    if (spend?.request === undefined) continue
    const first = charged.get(spend.request)
    if (!first) charged.set(spend.request, step)
    else {
      first.spend = fullerSpend(first.spend, spend)
      step.spend = undefined
    }
  }
}

import { stripVTControlCharacters } from 'node:util'
import { headline } from '@anabranch/core'
import { connectedGroups } from './groups.ts'
import type { ParsedLog } from './log-file.ts'
import { fullerSpend } from './spend.ts'
import { type PlacedStep, stepsOf } from './steps.ts'
import type { Keep, Transcript } from './transcript.ts'

/** Files become one transcript where they share steps, or where one goes on from or was started by another. */
export function assemble(logs: readonly ParsedLog[], keep: Keep): Transcript[] {
  const steps = stepsOf(logs, keep)
  const related = new Map(logs.map((log) => [log, new Set([log])]))
  for (const step of steps) {
    const above = (step.parent ?? step.base ?? step).logs
    for (const log of step.logs) {
      for (const other of [above[0], step.logs[0]]) if (other) related.get(log)?.add(other)
    }
  }
  return connectedGroups(logs, (log) => related.get(log) ?? []).flatMap((group) => {
    const members = new Set(group)
    const own = steps.filter((step) => step.logs.some((log) => members.has(log)))
    const [first] = group
    if (!first || own.length === 0) return []
    countEachRequestOnce(own)
    const { format, name, cwd } = first.file
    return [{ format, file: name, cwd, title: titleOf(first), steps: own }]
  })
}

export function titleOf({ title, turns, file }: ParsedLog): string {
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

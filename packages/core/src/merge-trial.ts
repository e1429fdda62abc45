// How a merge that fails before it lands is put into words, for people and for the agent that mends it.
import type { Merge } from './schemas/merge.ts'

export function describeFailure({ trial, checkCommand }: Merge): string {
  if (trial?.setup?.passed === false)
    return `The setup command \`${trial.setup.command}\` fails on the merged files.`
  return `The check \`${checkCommand}\` fails on the merged files.`
}

/** Undefined until the cause is known. */
export function describeCause({ trial, sources }: Merge): string | undefined {
  const list = (ids: readonly string[]) =>
    new Intl.ListFormat('en-GB').format(
      ids.map((id) => sources.find(({ branch }) => branch === id)?.label ?? 'the target'),
    )
  if (trial?.failingSides?.length) return `It also fails on ${list(trial.failingSides)}, without any merge.`
  if (!trial?.failingSides) return undefined
  const passes = 'Each side passes on its own.'
  if (!trial.failingSources || sources.length === 1) return passes
  return trial.failingSources.length < sources.length
    ? `${passes} Merging only ${list(trial.failingSources)} is enough to make it fail.`
    : `${passes} No smaller set of the sources was found to fail.`
}

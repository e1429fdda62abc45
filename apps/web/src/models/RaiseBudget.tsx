import type { Branch } from '@anabranch/core'

/** On the tip card of a branch at rest: a way on if a budget ended it, and otherwise nothing. */
export function RaiseBudget(_props: { branch: Branch }) {
  return null
}

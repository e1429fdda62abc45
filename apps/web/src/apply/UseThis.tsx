import type { Branch } from '@anabranch/core'

/** Takes a branch's files out: a link on a tip card, a button in a comparison. */
export function UseThis(_props: { branch: Branch; variant: 'link' | 'plain' }) {
  return null
}

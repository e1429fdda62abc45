import { type HeldBackList, whyHeldBack } from '@anabranch/core'
import { table } from './output.ts'

/** Empty if nothing was held back. */
export function describeHeldBack({ files, more }: HeldBackList): string {
  if (files.length === 0) return ''
  const rows = files.map((file) => ['  held back', file.path, whyHeldBack(file)])
  const rest = more > 0 ? `\n  and ${more} more` : ''
  return `${table(rows)}${rest}\nTo let one out, add --include-ignored PATH.`
}

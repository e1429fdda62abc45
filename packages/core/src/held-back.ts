import type { HeldBack } from './api/inputs.ts'

/** On a download: what was held back from it, as URL-encoded JSON. */
export const HELD_BACK_HEADER = 'anabranch-held-back'

/** Clients refuse large headers, so a long list ends in a count. */
const MAX_HEADER_CHARACTERS = 6000

export interface HeldBackList {
  readonly files: readonly HeldBack[]
  /** How many others there are. */
  readonly more: number
}

export function heldBackHeader(all: readonly HeldBack[]): string {
  const encode = (value: unknown) => encodeURIComponent(JSON.stringify(value))
  let characters = 0
  const files = all.filter((file) => {
    characters += encode(file).length + 3
    return characters <= MAX_HEADER_CHARACTERS
  })
  return encode({ files, more: all.length - files.length })
}

export function heldBackFrom(download: { headers: { get(name: string): string | null } }): HeldBackList {
  const header = download.headers.get(HELD_BACK_HEADER)
  return header === null ? { files: [], more: 0 } : JSON.parse(decodeURIComponent(header))
}

export const whyHeldBack = ({ path, source }: HeldBack) =>
  /^\$\w+$/.test(source)
    ? `holds the value of ${source}`
    : path === source
      ? 'ignored by the project'
      : `holds text of the ignored ${source}`

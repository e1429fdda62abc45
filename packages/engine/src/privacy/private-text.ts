import { isUtf8 } from 'node:buffer'
import { pace } from '@anabranch/concurrency'
import { isGenerated } from '@anabranch/workspace'
import { fragmentsOf, linesOf, type Rarity } from './fragments.ts'
import { cutMatcher, findAcrossBreaks, fragmentMatcher, type Match } from './matcher.ts'

export const LEFT_OUT = '[ignored text left out]'

/** A text that was in an ignored file. */
export interface Source {
  readonly path: string
  readonly text: string
  /** False for what a branch wrote. */
  readonly isProjects: boolean
}

interface Fragment {
  rarity: Rarity
  readonly paths: Set<string>
}

const RANK: Record<Rarity, number> = { common: 0, distinct: 1, secret: 2 }
/** A file with this share of another's lines is a copy, if those are long enough to be no coincidence. */
const COPY = { share: 0.8, characters: 20 }

/** Latin-1 gives every byte back as it was. */
export const losslessEncoding = (bytes: Uint8Array) => (isUtf8(bytes) ? 'utf8' : 'latin1')

export const decode = (bytes: Uint8Array) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(losslessEncoding(bytes))

export type PrivateText = Awaited<ReturnType<typeof indexPrivateText>>

/** Recognises the text of ignored files by its content, so it does not matter how the text travelled. */
export async function indexPrivateText(sources: readonly Source[]) {
  const fragments = new Map<string, Fragment>()

  function add(text: string, rarity: Rarity, path: string) {
    const known = fragments.get(text) ?? { rarity, paths: new Set() }
    if (RANK[rarity] > RANK[known.rarity]) known.rarity = rarity
    fragments.set(text, known)
    known.paths.add(path)
  }

  for (const { path, text, isProjects } of sources) {
    // A dependency's short lines and values are in many other texts too.
    const found = isGenerated(path)
      ? linesOf(text).flatMap((line) => (line.length >= 20 ? [[line, 'common'] as const] : []))
      : fragmentsOf(path, text)
    for (const [fragment, rarity] of found) {
      // A merge's transcript quotes calls as JSON.
      for (const form of [fragment, JSON.stringify(fragment).slice(1, -1)])
        add(form, isProjects ? rarity : 'common', path)
    }
    await pace()
  }

  const findWhole = fragmentMatcher(fragments.keys())
  const findCut = cutMatcher(fragments.keys())
  const stillPrivate = (matches: Match[]) => matches.filter(({ fragment }) => fragments.has(fragment))
  const find = (text: string) => stillPrivate(findWhole(text))
  const redacted = new Set<string>()

  function isCopyOf(source: Source, found: ReadonlySet<string>): boolean {
    const lines = [...new Set(linesOf(source.text))].filter((line) => fragments.has(line))
    const size = (some: string[]) => some.join('').length
    const copied = size(lines.filter((line) => found.has(line)))
    return copied >= COPY.characters && copied >= COPY.share * size(lines)
  }

  return {
    isEmpty: () => fragments.size === 0,
    isIn: (text: string) => find(text).length > 0,
    /** The files whose text `redact` has taken out so far. */
    redacted: redacted as ReadonlySet<string>,

    /** What a tracked file says is not private. The agent's own can show that only of common fragments. */
    allow(text: string, author: 'user' | 'agent') {
      for (const { fragment } of find(text)) {
        if (author === 'agent' && fragments.get(fragment)?.rarity !== 'common') continue
        fragments.delete(fragment)
        fragments.delete(JSON.stringify(fragment).slice(1, -1))
      }
    },

    /** The project's ignored files of which a text holds a secret, or most lines. */
    copiedInto(text: string): string[] {
      const found = new Set(find(text).map(({ fragment }) => fragment))
      const seen = [...found].map((fragment) => fragments.get(fragment) as Fragment)
      const touched = new Set(seen.flatMap(({ paths }) => [...paths]))
      const copied = sources.filter(
        (each) => each.isProjects && touched.has(each.path) && isCopyOf(each, found),
      )
      const leaked = seen.filter(({ rarity }) => rarity === 'secret').flatMap(({ paths }) => [...paths])
      return [...new Set([...copied.map(({ path }) => path), ...leaked])].sort()
    },

    redact(text: string): string {
      if (fragments.size === 0) return text
      const matches = [...find(text), ...findAcrossBreaks(text, find), ...stillPrivate(findCut(text))].sort(
        (a, b) => a.start - b.start,
      )
      let [clean, at] = ['', 0]
      for (const match of matches) {
        const { rarity, paths } = fragments.get(match.fragment) as Fragment
        for (const path of paths) redacted.add(path)
        let { start, end } = match
        // The rest of the word is the rest of the secret.
        const isWord = (index: number) => rarity !== 'common' && /[\w+/-]/.test(text.charAt(index))
        while (start > at && isWord(start - 1)) start--
        if (end <= at) continue
        while (isWord(end)) end++
        const between = text.slice(at, Math.max(start, at))
        if (at === 0 || between.trim() !== '' || between.includes('\n')) clean += between + LEFT_OUT
        at = end
      }
      return clean + text.slice(at)
    },
  }
}

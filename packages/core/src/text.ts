/** Each run of blanks and control characters becomes one space. Lone spaces are left, which is much faster. */
const inOneLine = (text: string) => text.replace(/[\p{Cc}\s]{2,}|(?! )[\p{Cc}\s]/gu, ' ').trim()

/** The first line with words in it, cut to `limit` characters. */
export function headline(text: string, limit = 60): string {
  const line = /\S[^\r\n]{0,1000}/.exec(text)?.[0] ?? ''
  const words = inOneLine(line)
  if (words.length <= limit) return words
  // A character takes two code units at most.
  const characters = [...words.slice(0, 2 * limit + 1)]
  if (characters.length <= limit) return words
  const kept = characters.slice(0, limit - 1).join('')
  return `${kept.trimEnd()}…`
}

const FIRST_WORDS = 280

/** The start of a text, as one line. It is cut between words: redaction would miss half of a key. */
export function firstWords(text: string): string {
  const start = inOneLine(text.slice(0, 2 * FIRST_WORDS))
  // Only a text that is mostly white space has to be read further.
  const line = start.length > FIRST_WORDS ? start : inOneLine(text.slice(0, 10 * FIRST_WORDS))
  if (line.length <= FIRST_WORDS) return line
  return `${line.slice(0, Math.max(0, line.lastIndexOf(' ', FIRST_WORDS)))}…`
}

/** "1 file", "2 files". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  // Loading the locale takes a fifth of a short command's time.
  const digits = Number.isInteger(count) && count < 1000 ? count : count.toLocaleString('en-US')
  return `${digits} ${count === 1 ? singular : plural}`
}

/** Dollars for people. An unknown price never shows as zero. */
export function formatUsd(amount: number | null): string {
  if (amount === null) return 'cost unknown'
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`
}

export function formatDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000
  if (seconds < 10) return `${seconds.toFixed(1)} s`
  return seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB']
  // From 999.5 on, an amount rounds to the next unit.
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes / 0.9995, 1)) / 3), units.length - 1)
  const amount = bytes / 1000 ** power
  return `${power === 0 || amount >= 9.95 ? Math.round(amount) : amount.toFixed(1)} ${units[power]}`
}

/** JSON in which each half of a surrogate pair, left where a text was cut, is U+FFFD. The API refuses those. */
export function wellFormedJson(json: string): string {
  if (!json.includes('\\ud')) return json
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length > 2 ? '\ufffd' : found))
}

/** A word as a POSIX shell reads it back. */
export const shellWord = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`

/** Rough, and corrected wherever a server has reported the real count. */
export const estimateTokens = (text: string) => Math.ceil(new TextEncoder().encode(text).length / 4)

/** For matching: lower case, and without accents. */
export const folded = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()

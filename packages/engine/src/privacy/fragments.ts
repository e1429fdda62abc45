/**
 * How surely a fragment comes from its file, wherever else it is seen.
 * - `secret`: a password, key or token. Nobody writes it by chance.
 * - `distinct`: a line or value that is unlikely to be written twice.
 * - `common`: a line of code or an ordinary setting, which the agent may well write too.
 */
export type Rarity = 'secret' | 'distinct' | 'common'

export const MIN_FRAGMENT = 4

const SOURCE_CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|php|c|h|cc|cpp|cs|s?css|html?|vue|svelte)$/
const SECRET_NAME = /pass|pwd|secret|token|key|auth(?!or)|credential|private|salt|pin$|dsn|cookie/i
/** A name and its value, as in .env, INI, YAML, JSON, TOML and source code. */
const SETTING = /([\w.-]{1,80})["']?[ \t]*[=:][ \t]*(?:"([^"]+)"|'([^']+)'|([^\s"'].*))/g
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g
/** `AUTH_URL` and `TOKEN_EXPIRY` tell of a secret, and are none. */
const ABOUT_SECRET =
  /(url|uri|host|domain|path|file|dir|name|user|type|kind|mode|header|provider|algorithm|expiry|ttl|words|_in)$/i
const PLAIN_WORD = /^([a-z]+|[A-Z]+|[A-Z][a-z]+|[\d.:-]+[a-z]{0,2})$/
/** What stands in for a value, or is the same on every developer's machine. */
const NO_VALUE =
  /^(true|false|null|none|undefined|required|optional|default|invalid|missing|test|example|changeme|secret|password|admin|root|user|postgres|mysql|redis|development|production|\d{1,5}|\$\{?\w+\}?|(\w+:\/\/)?(localhost|127\.0\.0\.1|0\.0\.0\.0)[\w:/-]*)$/i

/** A long secret is found by any of its parts, so that it goes even where it was cut or wrapped. */
const PART = 12
const MAX_LINE = 200

const isMixed = (text: string) => /\d/.test(text) && /[a-z]/i.test(text)
/** Unlike in a name such as `utf8mb4Collation`, letters and digits change places often. */
const looksRandom = (text: string) => text.length >= 16 && (text.match(/\d[a-z]/gi)?.length ?? 0) >= 3

function partsOf(text: string, length: number): string[] {
  const count = Math.ceil(text.length / length)
  const start = (index: number) => Math.max(Math.min(index * length, text.length - length), 0)
  return Array.from({ length: count }, (_, index) => text.slice(start(index), start(index) + length))
}

function rarityOfValue(name: string, value: string): Rarity | null {
  if (NO_VALUE.test(value)) return null
  const isPlain = PLAIN_WORD.test(value)
  if (SECRET_NAME.test(name) && !ABOUT_SECRET.test(name)) {
    if (value.length < 8 && !isMixed(value)) return 'common'
    return isPlain && value.length < 12 ? 'distinct' : 'secret'
  }
  return !isPlain && value.length >= (isMixed(value) ? 6 : 8) ? 'common' : null
}

function* valuesIn(line: string, isCode: boolean): Generator<[string, Rarity | null]> {
  for (const [, name = '', double, single, bare = ''] of line.matchAll(SETTING)) {
    const quoted = double ?? single
    if (quoted !== undefined)
      yield [quoted, isCode && !SECRET_NAME.test(name) ? null : rarityOfValue(name, quoted)]
    else if (!isCode) {
      const value = bare.replace(/\s#.*|[,;]$/, '').trimEnd()
      // After a colon in a log or a note comes a sentence, which is no password.
      yield [value, /\s/.test(value) ? 'common' : rarityOfValue(name, value)]
    }
  }
  for (const [, password = ''] of line.matchAll(URL_PASSWORD))
    yield [password, rarityOfValue('password', password)]
  for (const [token] of line.matchAll(/[\w+/-]{16,}/g))
    if (token.split(/[/_-]/).some(looksRandom)) yield [token, 'secret']
}

/** The lines of a file by which it can be recognised. A long one counts as several. */
export function linesOf(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
  const isTelling = (line: string) =>
    line.length >= 12 ||
    (line.length >= 5 && (/^\w+=\S/.test(line) || (isMixed(line) && !/\s/.test(line)))) ||
    (lines.length === 1 && line.length >= 6)
  return lines
    .filter(isTelling)
    .flatMap((line) => (line.length > MAX_LINE ? partsOf(line, MAX_LINE / 2) : line))
}

/** The fragments of a file's text to look for elsewhere: its lines, and the values in them. */
export function* fragmentsOf(path: string, text: string): Generator<[string, Rarity]> {
  const isCode = SOURCE_CODE.test(path)
  const lines = linesOf(text)
  for (const line of lines) {
    const isSetting = /^(export )?["']?[\w.-]+["']?\s*[=:]\s*\S+$/.test(line)
    const isBareSecret = lines.length === 1 && /^[^\s=:]{8,}$/.test(line) && SECRET_NAME.test(path)
    yield [line, isBareSecret ? 'secret' : isCode || isSetting || line.length < 20 ? 'common' : 'distinct']
  }
  let hasSecret = false
  for (const line of text.split(/[\r\n]+/)) {
    for (const [value, rarity] of valuesIn(line.trim(), isCode)) {
      if (!rarity || value.length < (/\s/.test(value) ? 20 : MIN_FRAGMENT)) continue
      hasSecret ||= rarity === 'secret'
      if (value.length <= MAX_LINE) yield [value, rarity]
      if (rarity === 'secret' && value.length > PART)
        for (const part of partsOf(value, PART))
          if (/\d[a-z].*\d|[a-z][A-Z].*[a-z][A-Z]/.test(part)) yield [part, rarity]
    }
  }
  if (text.length >= 9 && text.length <= 4096)
    for (const part of partsOf(Buffer.from(text).toString('base64'), 24))
      yield [part, hasSecret ? 'secret' : 'distinct']
}

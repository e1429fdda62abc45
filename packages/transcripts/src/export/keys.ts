export const KEY_REMOVED = '[key removed]'

/** The shapes of well-known keys: Anthropic, OpenAI and OpenRouter, GitHub, Slack, Google and AWS. */
const TOKENS = [
  /sk-ant-[\w-]{16,}/,
  /sk-(?:proj-|svcacct-|admin-|or-v1-)[\w-]{20,}/,
  /sk-[a-zA-Z0-9]{32,}/,
  /gh[pousr]_[a-zA-Z0-9]{36,}|github_pat_\w{40,}/,
  /xox[abpr]-[\w-]{20,}/,
  /AIza[\w-]{35}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
]
/** Not inside a word, unless its last letter ends an escape: a terminal's colour, JSON's `\n` or a URL's `%3D`. */
const TOKEN_START = /(?<![a-zA-Z0-9])|(?<=\[[\d;]*[mK]|\\[nrt]|%[\dA-F]{2})/
const PEM =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]{40,20000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/

const ANY_TOKEN = TOKENS.map(({ source }) => source).join('|')
const KEY_SHAPES = new RegExp(`(?:${TOKEN_START.source})(?:${ANY_TOKEN})|${PEM.source}`, 'g')

/** Local servers take any word for a key, and removing "not-needed" from a text would only spoil it. */
export const looksSecret = (key: string) => key.length >= 12 || (key.length >= 8 && /\d/.test(key))

/** A name or a title may end in the middle of a key. */
function withoutCutKey(text: string, key: string): string {
  const start = text.lastIndexOf(key.slice(0, 8))
  const end = start < 0 ? -1 : text.indexOf('…', start)
  return end >= 0 && key.startsWith(text.slice(start, end))
    ? text.slice(0, start) + KEY_REMOVED + text.slice(end)
    : text
}

/** Removes the given keys, and anything shaped like a well-known one. */
export function withoutKeys(text: string, keys: readonly string[]): string {
  let rest = text
  for (const key of keys) rest = withoutCutKey(rest.replaceAll(key, KEY_REMOVED), key)
  return rest.replace(KEY_SHAPES, KEY_REMOVED)
}

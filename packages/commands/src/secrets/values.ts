/** A name and its value, as in .env, INI, YAML, JSON and TOML. */
const SETTING =
  /([\w.-]{1,80})["']?[ \t]*(?:=(?!=*$)|:(?=[\s"']))[ \t]*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|(?![[{\s])((?:(?!,\s*").)*))/g
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g
const SECRET_NAME = /pass|pwd|secret|token|key|credential|salt|pin$/i
/** Settings that are the same everywhere, and that other output is full of. */
const ORDINARY =
  /^(true|false|null|none|test|password|postgres|development|production|\$\{\w+\}|(\w+:\/\/)?(localhost|127\.0\.0\.1|0\.0\.0\.0)(:\d+)?\/?|-----.*-----)$/i

function isWorthMasking(name: string, value: string) {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value)
  const least = SECRET_NAME.test(name) ? 4 : isMixed ? 6 : 8
  return value.length >= least && !ORDINARY.test(value) && /[\p{L}\p{N}]/u.test(value)
}

function* settingsIn(line: string): Generator<[name: string, value: string]> {
  const settings = [...line.matchAll(SETTING)]
  for (const [, name = '', double, single, bare = ''] of settings) {
    const value = double ?? single ?? bare.replace(/\s+#.*|,$/, '').replace(/^["']/, '')
    for (const part of [value, value.replace(/\\(["\\/])/g, '$1'), ...value.split('\\n')])
      yield [name, part.trim()]
  }
  for (const [, password = ''] of line.matchAll(URL_PASSWORD)) yield ['password', password]
  // A line of a key, an item of a list, or a file that is one token.
  if (settings.length === 0 && !/^[#;[]|:$|^(export )?[A-Z_]+=$/.test(line))
    yield ['', line.replace(/^(- )?["']?|["']?,?$/g, '')]
}

/** The values in a file of settings or keys, but for those too short or too common to tell from other text. */
export function valuesIn(text: string): string[] {
  const settings = text.split(/[\r\n]+/).flatMap((line) => [...settingsIn(line.trim())])
  return [
    ...new Set(settings.filter(([name, value]) => isWorthMasking(name, value)).map(([, value]) => value)),
  ]
}

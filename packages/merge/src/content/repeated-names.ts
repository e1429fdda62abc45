const NO_DEFINITION =
  /^\s*(\/[/*]|[#*@.)}]|(return|if|else|elif|for|while|switch|case|default:|try|catch|except|with|throw|raise|assert|yield|match|defer|go)\b)/
const IMPORT = /^\s*(import|from|(pub\S* )?use|export \{|(const|let|var) \{)/
const IMPORTED = /[\w$]+(?="?\s*([,;})]|from\b|$))/g

/** The first that matches gives the name. */
const DEFINITIONS = [
  /\b(?:test|it|Run)(?:\.\w+)*\(\s*['"`](.*?)['"`]\s*,/,
  /\b(?:function\*?|class|interface|struct|enum|trait|type|record|mod|def|fn|func(?: \(.*?\))?|const|let|var|static(?= \w+:)|for)\s+([\w$]+)/,
  /^\s*\[+(.*?)\]/,
  // A method, and not a call: it has a type or a modifier before it, or a body after it.
  /^\s*(?!await |new )(?:[\w<>[\],.?]+ )+([\w$]+)\s*[(;]/,
  /^\s*([\w$#]+)(?:<.*>)?\((?:.*\)\s*(?::.*|\{.*))?$/,
  /^[^(=:]*?([\w$-]+)["'?!]?\s*[:=]/,
  // A field in Go, or one of a list of names.
  /^\s+"?([\w$./-]+)"?(?:,?$|\s+[\w*[])/,
]

function namesOn(line: string): string[] {
  if (NO_DEFINITION.test(line)) return []
  if (IMPORT.test(line)) return line.match(IMPORTED) ?? []
  for (const pattern of DEFINITIONS) {
    const name = pattern.exec(line)?.[1]
    // What is indented differently is in another scope, unless it is part of an import.
    if (name) return [/^\s+[\w$]+,?$/.test(line) ? name : `${/^\s*/.exec(line)?.[0]}${name}`]
  }
  return []
}

const MAX_LINE = 200

/** What is indented below a new line is in a new scope, which no other side has. */
function outermost(run: readonly string[]): string[] {
  let least = Number.POSITIVE_INFINITY
  return run.filter((line) => {
    const indent = line.search(/\S/)
    if (indent < 0 || indent > least) return false
    // The names of an import are in the scope around it.
    if (!IMPORT.test(line)) least = indent
    return true
  })
}

/**
 * Whether two sides' new lines look as if they define the same name. Only then is a clean merge parsed,
 * so that the others cost no more than their lines.
 */
export function mayDefineTwice(addedBySide: readonly (readonly string[])[][]): boolean {
  const seen = new Set<string>()
  for (const runs of addedBySide) {
    const names = new Set(
      runs.flatMap(outermost).flatMap((line) => namesOn(line.slice(0, MAX_LINE).trimEnd())),
    )
    for (const name of names) {
      if (seen.has(name)) return true
      seen.add(name)
    }
  }
  return false
}

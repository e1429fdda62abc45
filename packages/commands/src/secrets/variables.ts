import { AnabranchError, type Environment } from '@anabranch/core'
import type { Secret } from './mask.ts'

/** Masking a flag such as `1` or `true` would garble all output, and hide nothing. */
const isWorthMasking = (value: string) => value.length >= 4 && !/^(true|false)$/i.test(value)

/** Each name's value from the first of `environments` that has one. One that sent no variables means the server's. */
export function passedVariables(names: readonly string[], environments: readonly Environment[]) {
  const sources = environments.map(({ variables }) => variables ?? process.env)
  const values: Record<string, string> = {}
  const secrets: Secret[] = []
  for (const name of names) {
    const value = sources.find((source) => Object.hasOwn(source, name))?.[name]
    if (value === undefined) continue
    values[name] = value
    // A terminal changes line ends, so each line of a value is a secret too.
    const parts = [value, ...value.split('\n')].map((part) => part.trim()).filter(isWorthMasking)
    secrets.push(...parts.map((part) => ({ value: part, source: name })))
  }
  return { values, secrets, missing: names.filter((name) => !Object.hasOwn(values, name)) }
}

export function checkVariables(names: readonly string[] = [], environment: Environment) {
  const [name] = passedVariables(names, [environment]).missing
  if (name === undefined) return
  throw new AnabranchError('missing-variable', `The variable ${name} is not set, so it cannot be passed.`, {
    hint: `Export ${name} in the shell that runs the command. For the explorer, that is the one that runs \`anabranch serve\`.`,
  })
}

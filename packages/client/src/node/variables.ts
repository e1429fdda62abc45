import type { BranchOptions, Environment } from '@anabranch/core'
import type { Client } from '../client.ts'

interface StartBody {
  environment?: Environment
  options?: BranchOptions
  branchOptions?: BranchOptions
}

/** This process's values for the names. No other variable is sent, as any may be a secret. */
export const valuesOf = (names: readonly (string | undefined)[]): Record<string, string> =>
  Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value = '']) =>
      names.includes(name) ? [[name, value]] : [],
    ),
  )

export function addVariables(environment: Environment, names: readonly string[] = []) {
  environment.variables = { ...environment.variables, ...valuesOf(names) }
}

/** A client whose requests carry the values of the variables that their options name. */
export function passingVariables(client: Client): Client {
  const call = client.call as (key: string, input?: { body?: StartBody }) => unknown
  const withValues: typeof call = (key, input) => {
    const { environment, options, branchOptions } = input?.body ?? {}
    if (environment) addVariables(environment, [...(options?.env ?? []), ...(branchOptions?.env ?? [])])
    return call(key, input)
  }
  return { ...client, call: withValues as Client['call'] }
}

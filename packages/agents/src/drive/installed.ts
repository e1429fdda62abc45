import {
  type Environment,
  EXTERNAL_AGENT_NAMES,
  type InstalledAgent,
  toAnabranchError,
} from '@anabranch/core'
import { probeProgram } from '../program/find.ts'
import { variablesOf } from './session/host.ts'

/** Each external agent, with its version or with why this caller cannot run it. */
export const listAgents = (environment: Environment): Promise<InstalledAgent[]> =>
  Promise.all(
    EXTERNAL_AGENT_NAMES.map((agent) =>
      probeProgram(agent, variablesOf(environment)).then(
        ({ version, isTested }) => ({ agent, version, isTested, problem: null }),
        (error: unknown) => ({
          agent,
          version: null,
          isTested: false,
          problem: toAnabranchError(error).toJSON(),
        }),
      ),
    ),
  )

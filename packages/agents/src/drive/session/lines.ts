import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { AnabranchError, EXTERNAL_AGENTS } from '@anabranch/core'
import { isObject, type JsonObject, parseJson } from '@anabranch/transcripts'
import type { Process } from '@anabranch/workspace'
import type { Program } from '../../program/find.ts'

const KEPT_CHARACTERS = 2000
const GRACE_MS = 2000

export function agentFailed({ agent, version, isTested }: Program, fault: string) {
  const { title, command, testedVersion } = EXTERNAL_AGENTS[agent]
  const untested = isTested
    ? ''
    : ` This is version ${version}, and Anabranch was tested with ${testedVersion}.`
  return new AnabranchError('agent-failed', `${title} ${fault}`, {
    hint: `Check that \`${command}\` works in a terminal and is signed in, then resume the branch.${untested}`,
    kind: 'unavailable',
  })
}

/** Keeps the end of what a process says on its standard error, and gives the error for its exit. */
export function failureAtExit(program: Program, child: Process): Promise<AnabranchError> {
  let said = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    said = (said + text).slice(-KEPT_CHARACTERS)
  })
  return child.exited.then((status) =>
    agentFailed(program, `exited with status ${status}. ${stripVTControlCharacters(said)}`.trim()),
  )
}

/** Talks to a program in lines of JSON, with requests that are answered by id. */
export function connectLines(
  program: Program,
  child: Process,
  onMessage: (message: JsonObject) => void,
  onFailure: (error: unknown) => void,
) {
  const waiting = new Map<unknown, (answer: JsonObject | Error) => void>()
  const failure = failureAtExit(program, child)
  const reading = (async () => {
    for await (const line of createInterface({ input: child.stdout })) {
      const message = parseJson(line)
      if (isObject(message)) onMessage(message)
    }
    throw await failure
  })().catch((error: Error) => {
    onFailure(error)
    return error
  })
  const send = (message: object) => void child.stdin.write(`${JSON.stringify(message)}\n`)
  let serial = 0

  return {
    send,
    async request(build: (id: string) => object): Promise<JsonObject> {
      const id = String(++serial)
      const answered = new Promise<JsonObject | Error>((resolve) => waiting.set(id, resolve))
      send(build(id))
      const answer = await Promise.race([answered, reading])
      waiting.delete(id)
      if (answer instanceof Error) throw answer
      return answer
    },
    settle: (id: unknown, answer: JsonObject | Error) => waiting.get(id)?.(answer),
    /** Gives the program a moment to flush its output and exit. */
    async end() {
      child.stdin.end()
      await Promise.race([reading, sleep(GRACE_MS, undefined, { ref: false })])
    },
  }
}

import { type ImportProblem, type ImportReport, systemCode, toAnabranchError } from '@anabranch/core'
import { FORMATS, noConversation } from './detect.ts'
import { assemble } from './graph/assemble.ts'
import type { LogFile, ParsedLog } from './graph/log-file.ts'
import type { Keep, Transcript } from './graph/transcript.ts'
import { type Report, readEntries } from './input/entries.ts'
import type { ReadOptions } from './input/lines.ts'
import { lookalikeCheck } from './lookalike.ts'

export type Refusal = ImportReport['refused'][number]

export interface FamilyOutcome {
  readonly transcripts: Transcript[]
  readonly problems: ImportProblem[]
  readonly refused: Refusal[]
}

const MAX_PROBLEMS_A_FILE = 1000

/** A file that cannot be imported does not stop the others. A fault of our own does. */
export function refusalOf(file: string, thrown: unknown): Refusal {
  const error = toAnabranchError(thrown)
  if (systemCode(thrown) === 'ENOENT' || systemCode(thrown) === 'ENOTDIR') {
    const hint = 'Check the path. It must be on the machine where Anabranch runs.'
    return { file, error: { code: 'no-such-file', message: `There is no file or folder ${file}.`, hint } }
  }
  if (error.kind === 'internal') throw error
  return { file, error: error.toJSON() }
}

function problemList(file: string) {
  const problems: (ImportProblem & { line: number })[] = []
  let more = 0
  const report: Report = (line, code, message) => {
    if (problems.length < MAX_PROBLEMS_A_FILE)
      problems.push({ file, line, code, message: message.slice(0, 300) })
    else more++
  }
  const all = (): ImportProblem[] => [
    ...problems.sort((a, b) => a.line - b.line),
    ...(more > 0
      ? [{ file, line: null, code: 'more-problems', message: `${more} more are not listed.` }]
      : []),
  ]
  return { report, all }
}

/** Reads logs of one format that belong together. The content of their steps goes to `keep`. */
export async function readFamily(
  files: readonly LogFile[],
  keep: Keep,
  options: ReadOptions,
): Promise<FamilyOutcome> {
  const family = FORMATS[files[0]?.format ?? 'chat'].reader()
  const logs: ParsedLog[] = []
  const lists: ReturnType<typeof problemList>[] = []
  const refused: Refusal[] = []
  for (const file of files) {
    const list = problemList(file.name)
    const reader = family.open(file, list.report)
    const lookalike = lookalikeCheck(file, list.report)
    try {
      await readEntries(file, options, list.report, (entry, line) => {
        lookalike.add(entry, line)
        return void reader.add(entry, line)
      })
      const log = await reader.finish()
      lookalike.finish(log)
      lists.push(list)
      if (log.turns.length === 0) throw noConversation(file.name)
      logs.push(log)
    } catch (error) {
      refused.push(refusalOf(file.name, error))
    }
  }
  family.link?.()
  return { transcripts: assemble(logs, keep), problems: lists.flatMap((list) => list.all()), refused }
}

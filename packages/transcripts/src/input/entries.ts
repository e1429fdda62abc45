import { isUtf8 } from 'node:buffer'
import { AnabranchError } from '@anabranch/core'
import { isObject, type JsonObject, nestsDeeperThan, parseJson } from './json.ts'
import { nestedTooDeeply, tooLarge } from './limits.ts'
import { type InputFile, type ReadOptions, readLines } from './lines.ts'

/** Notes a flaw that does not stop the import. */
export type Report = (line: number, code: string, message: string) => void

/** Return true to read no further. In a file that is one JSON array, `line` counts its items. */
export type EntryVisitor = (entry: JsonObject, line: number) => boolean | undefined

/** A file with no JSON in this many lines is not a log. */
const HOPELESS_LINES = 1000
const ENTRY_START = /\{"(?:parentUuid|type|timestamp)":/g
const SALVAGE_TRIES = 20

/** Visits the objects of a file that has one to a line, or that is one array or request. */
export async function readEntries(
  file: InputFile,
  options: ReadOptions,
  report: Report,
  visit: EntryVisitor,
) {
  const { limits } = options
  let line = 0
  let objects = 0
  let malformed = 0
  for await (const lines of readLines(file, limits.logBytes, options)) {
    for (const bytes of lines) {
      line++
      // Trimming also takes off a byte-order mark and a carriage return.
      const text = bytes.toString().trim()
      if (text === '') continue
      if (nestsDeeperThan(text, limits.nesting)) throw nestedTooDeeply(file.name, line, limits)
      if (text.includes('\ufffd') && !isUtf8(bytes)) {
        report(line, 'not-utf8', 'Some bytes are not UTF-8, and were replaced.')
      }
      const value = parseJson(text)
      if (objects + malformed === 0 && opensDocument(text, value)) {
        const items = await readDocument(file, options, text.startsWith('['))
        if (items) return visitItems(items, report, visit)
      }
      const entries = isObject(value) ? [value] : salvage(text, line, report)
      if (entries.length === 0 && ++malformed > HOPELESS_LINES && objects === 0) return
      objects += entries.length
      if (entries.some((entry) => visit(entry, line))) return
    }
  }
}

const opensDocument = (text: string, value: unknown) =>
  /^\[\s*($|[{\]])/.test(text) || (text.startsWith('{') && value === undefined)

function visitItems(items: unknown[], report: Report, visit: EntryVisitor) {
  for (const [index, item] of items.entries()) {
    if (!isObject(item)) report(index + 1, 'malformed-line', 'This item is not an object, and was skipped.')
    else if (visit(item, index + 1)) return
  }
}

/** Null where the file is not one value after all, but a log whose first line is torn. */
async function readDocument(file: InputFile, { limits }: ReadOptions, isArray: boolean) {
  const pieces: string[] = []
  let size = 0
  for await (const lines of readLines(file, limits.logBytes, { limits })) {
    for (const bytes of lines) size += bytes.length + 1
    if (size > limits.lineBytes) {
      if (isArray) throw tooLarge(file.name, limits.lineBytes)
      return null
    }
    if (lines.length > 0) pieces.push(lines.join('\n'))
  }
  const text = pieces.join('\n').trim()
  if (nestsDeeperThan(text, limits.nesting)) throw nestedTooDeeply(file.name, 1, limits)
  const value = parseJson(text)
  if (value !== undefined) return [value].flat()
  if (!isArray) return null
  throw new AnabranchError('malformed-json', `${file.name} begins as a JSON array, but is not valid JSON.`, {
    hint: 'Check that the file is whole, and has no comments or trailing commas.',
  })
}

/** A crash leaves a run of NULs, or half a line with the next entry written straight after it. */
function salvage(text: string, line: number, report: Report): JsonObject[] {
  const pieces = text
    .replace(/,$/, '')
    .split(/[\0\r]+/, HOPELESS_LINES * 1000)
    .filter((piece) => piece.trim() !== '')
  const whole = pieces.map(parseJson).filter(isObject)
  if (whole.length > 0 && whole.length === pieces.length && !text.includes('\0')) return whole
  const entries = whole.length > 0 ? whole : entriesAroundTear(text)
  const outcome = entries.length > 0 ? 'What was whole in it was kept.' : 'It was skipped.'
  report(line, 'malformed-line', `This line is torn, or is not a JSON object. ${outcome}`)
  return entries
}

function entriesAroundTear(text: string): JsonObject[] {
  let tries = 0
  for (const { index } of text.matchAll(ENTRY_START)) {
    if (++tries > SALVAGE_TRIES) break
    const after = parseJson(text.slice(index))
    if (isObject(after) && 'timestamp' in after)
      return [parseJson(text.slice(0, index)), after].filter(isObject)
  }
  return []
}

// Runs in the worker.
import { createHash } from 'node:crypto'
import { AnabranchError, type PreparedObject } from '@anabranch/core'
import {
  ARCHIVE_MARK,
  type InputFile,
  LIMITS,
  nestedTooDeeply,
  nestsDeeperThan,
  parseJson,
  readLines,
  tooLarge,
} from '@anabranch/transcripts'
import * as z from 'zod'
import { ARCHIVE_VERSION, type ArchiveRecord, objectLineSchema, RECORD_SCHEMAS, type Role } from './format.ts'

export interface ArchivedObject extends PreparedObject {
  readonly role: Role
  readonly size: number
}

type ArchiveItem = { line: number } & (ArchiveRecord | { type: 'object'; value: ArchivedObject })

export const damagedArchive = (file: InputFile, line: number, fault: string) =>
  new AnabranchError('damaged-archive', `${file.name} is damaged at line ${line}: ${fault}.`, {
    hint: 'Nothing of it was imported. Copy or export it again.',
  })

const lineSchema = z.looseObject({ type: z.string() })

/** An archive's objects and records, each of the right shape. The last line's checksum is tested at the end. */
export async function* readArchive(
  file: InputFile,
  onBytes: (count: number) => void,
): AsyncGenerator<ArchiveItem> {
  const checksum = createHash('sha256')
  let line = 0
  let state: 'unopened' | 'open' | 'ended' = 'unopened'
  let pieces: Buffer[] = []

  function checked<T>(schema: z.ZodType<T>, value: unknown): T {
    const result = schema.safeParse(value)
    if (result.success) return result.data
    const path = result.error.issues[0]?.path.join('.').slice(0, 100)
    throw damagedArchive(file, line, path ? `"${path}" is not valid` : 'it is not a valid record')
  }

  function objectIn(entry: unknown): ArchivedObject | undefined {
    const { base64, more, ...object } = checked(objectLineSchema, entry)
    pieces.push(Buffer.from(base64, 'base64'))
    const held = pieces.reduce((sum, piece) => sum + piece.length, 0)
    if (Math.max(held, object.encoding === 'chunks' ? 0 : object.size) > LIMITS.logBytes)
      throw tooLarge(`An object in ${file.name}`, LIMITS.logBytes)
    if (more) return undefined
    const data = Buffer.concat(pieces)
    pieces = []
    return { ...object, data }
  }

  for await (const lines of readLines(file, LIMITS.archiveBytes, { limits: LIMITS, onBytes })) {
    for (const bytes of lines) {
      line++
      const text = bytes.toString().trim()
      if (text === '') continue
      if (nestsDeeperThan(text, LIMITS.nesting)) throw nestedTooDeeply(file.name, line, LIMITS)
      const entry = checked(lineSchema, parseJson(text))
      if (state === 'ended') throw damagedArchive(file, line, 'there is more after its end')
      if (state === 'unopened') checkHeader(file, line, entry)
      state = entry.type === 'end' ? 'ended' : 'open'
      if (state === 'ended' && entry.sha256 !== checksum.copy().digest('hex')) {
        throw damagedArchive(file, line, 'its checksum does not match what it holds')
      }
      checksum.update(`${text}\n`)
      if (entry.type === 'object') {
        const value = objectIn(entry)
        if (value) yield { type: 'object', value, line }
      } else if (Object.hasOwn(RECORD_SCHEMAS, entry.type)) {
        const value = checked<unknown>(RECORD_SCHEMAS[entry.type as ArchiveRecord['type']], entry.value)
        // A step's checksum covers its detail as it was written, in that order and with any newer fields.
        const detail = entry.type === 'step' && { detail: (entry.value as { detail: unknown }).detail }
        yield { type: entry.type, value: { ...(value as object), ...detail }, line } as ArchiveItem
      }
    }
  }
  if (state !== 'ended') throw damagedArchive(file, line, 'it is cut short')
}

function checkHeader(file: InputFile, line: number, { type, version }: z.infer<typeof lineSchema>) {
  if (type !== ARCHIVE_MARK || typeof version !== 'number')
    throw damagedArchive(file, line, 'its header is missing')
  if (version === ARCHIVE_VERSION) return
  const message = `${file.name} is an archive of format ${version}. This version reads format ${ARCHIVE_VERSION}.`
  throw new AnabranchError('newer-format', message, { hint: 'Upgrade Anabranch.' })
}

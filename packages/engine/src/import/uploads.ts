import { createWriteStream } from 'node:fs'
import { mkdir, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { AnabranchError, type ImportReport } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { hashBytes } from '@anabranch/store/codec'
import { type InputFile, LIMITS, tooLarge } from '@anabranch/transcripts'
import { newScratchPath } from '../archive/scratch.ts'
import type { createImporter, ImportRequest } from './import.ts'

const KEPT_MS = 60 * 60_000

/** The sender's name never becomes a path. Files that lay together still do, so a subagent's sidecar is found. */
function placeOf(folder: string, name: string, copy: number): string {
  const safe = basename(name)
    .replace(/[^\w.-]/g, '_')
    .slice(-150)
  return join(folder, hashBytes(`${copy} ${dirname(name)}`), `_${safe}`)
}

/** Files that a browser sends, which wait an hour to be imported. */
export function createUploads(records: Records, importFiles: ReturnType<typeof createImporter>) {
  const uploads = new Map<string, InputFile & { expiry: NodeJS.Timeout }>()

  async function discard(id: string) {
    const upload = uploads.get(id)
    uploads.delete(id)
    clearTimeout(upload?.expiry)
    if (upload) await rm(upload.path, { force: true })
  }

  async function receiveUpload(name: string, body: AsyncIterable<Uint8Array>) {
    const path = await newScratchPath(records)
    async function* limited() {
      let size = 0
      for await (const chunk of body) {
        size += chunk.length
        if (size > LIMITS.archiveBytes) throw tooLarge(name, LIMITS.archiveBytes)
        yield chunk
      }
    }
    try {
      await pipeline(limited(), createWriteStream(path, { mode: 0o600 }))
    } catch (error) {
      await rm(path, { force: true })
      throw error
    }
    const id = basename(path)
    // What cannot be removed then goes at the next start.
    const expiry = setTimeout(() => discard(id).catch(() => {}), KEPT_MS).unref()
    uploads.set(id, { path, name, expiry })
    return { id }
  }

  async function importUploads(
    request: ImportRequest & { uploads: string[] },
    signal?: AbortSignal,
  ): Promise<ImportReport> {
    const folder = await newScratchPath(records)
    const files = new Map<string, InputFile>()
    try {
      for (const id of new Set(request.uploads)) {
        const upload = uploads.get(id)
        if (!upload) {
          throw new AnabranchError('unknown-upload', `There is no upload ${JSON.stringify(id)}.`, {
            hint: 'Send the file again.',
            kind: 'not-found',
          })
        }
        let path = placeOf(folder, upload.name, 0)
        if (files.has(path)) path = placeOf(folder, upload.name, files.size)
        await mkdir(dirname(path), { recursive: true })
        await rename(upload.path, path)
        files.set(path, { path, name: upload.name })
      }
      return await importFiles([...files.values()], request, signal)
    } finally {
      for (const id of request.uploads) await discard(id)
      await rm(folder, { recursive: true, force: true })
    }
  }

  const close = async () => void (await Promise.all([...uploads.keys()].map(discard)))
  return { receiveUpload, importUploads, close }
}

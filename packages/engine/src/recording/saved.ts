// A recording is a folder in the data folder, so that its hooks go on working when another server takes over.

import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADDRESS_FILE, type AttachedLog, HEADER_FILE } from '@anabranch/agents'
import type { Recording } from '@anabranch/core'

export interface SavedRecording extends Pick<Recording, 'id' | 'agent' | 'project'> {
  token: string
  /** Of the `record` or `attach` that it lasts for. An installed one has none. */
  pid?: number
  /** The sessions' logs, if it has a `pid`. */
  logs: string[]
  attached?: AttachedLog & { file: string; folder: string; session: string; isMounted: boolean }
}

const FILE = 'recording.json'

export function savedRecordings(home: string) {
  const root = join(home, 'recordings')
  const folderOf = (id: string) => join(root, id)
  let address: string | undefined

  function replace(file: string, text: string) {
    writeFileSync(`${file}.new`, text, { mode: 0o600 })
    renameSync(`${file}.new`, file)
  }

  function publishAddress() {
    if (address && existsSync(root)) replace(join(root, ADDRESS_FILE), `${process.pid} ${address}\n`)
  }

  function find(id: string): SavedRecording | undefined {
    const file = join(folderOf(id), FILE)
    return /^[0-9a-z]+$/.test(id) && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
  }

  const save = (recording: SavedRecording) =>
    replace(join(folderOf(recording.id), FILE), JSON.stringify(recording))

  return {
    folderOf,
    find,
    save,
    list: () => (existsSync(root) ? readdirSync(root).flatMap((id) => find(id) ?? []) : []),
    add(fields: Omit<SavedRecording, 'token' | 'logs'>): SavedRecording {
      const recording = { ...fields, token: randomBytes(32).toString('base64url'), logs: [] }
      mkdirSync(folderOf(fields.id), { recursive: true, mode: 0o700 })
      replace(join(folderOf(fields.id), HEADER_FILE), `Authorization: Bearer ${recording.token}\n`)
      save(recording)
      publishAddress()
      return recording
    },
    remove: (id: string) => rmSync(folderOf(id), { recursive: true, force: true }),
    announce(url: string) {
      address = url
      publishAddress()
    },
    /** No hook may send to a port that this server has left. */
    withdraw: () => rmSync(join(root, ADDRESS_FILE), { force: true }),
  }
}

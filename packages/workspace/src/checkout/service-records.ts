import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { queues } from '@anabranch/concurrency'
import type { RunId } from '@anabranch/core'
import { hashBytes } from '@anabranch/trees'
import type { ServiceSpec } from '../api/checkout.ts'
import { type Context, runFolder } from '../api/context.ts'
import { jsonAt, removeFrom, statOf, writeDurably } from '../disk/entries.ts'

// A step's services are kept beside its layers, not in the store, so that no archive can bring a command that starts by itself.

const folderOf = (context: Context, run: RunId) => join(runFolder(context, run), 'services')

const inTurn = queues()

/** Returns the part of a step's layers that names these services. */
export async function saveServices(context: Context, run: RunId, specs: readonly ServiceSpec[]) {
  if (specs.length === 0) return null
  const json = JSON.stringify(specs)
  const name = hashBytes(json).slice(0, 16)
  const file = join(folderOf(context, run), name)
  mkdirSync(folderOf(context, run), { recursive: true })
  await inTurn(file, async () => statOf(file) ?? writeDurably(file, json))
  return `services:${name}`
}

export function loadServices(context: Context, run: RunId, part: string | null): ServiceSpec[] {
  const name = /^services:(\w+)$/.exec(part ?? '')?.[1]
  return (name && jsonAt<ServiceSpec[]>(join(folderOf(context, run), name))) || []
}

export const collectServices = (context: Context, run: RunId, live: ReadonlySet<string>) =>
  removeFrom(folderOf(context, run), (name) => !live.has(name))

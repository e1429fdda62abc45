import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { AnabranchError, type ExternalAgent, type Recording } from '@anabranch/core'
import * as z from 'zod'
import { hooksOf, isOurHook } from './script.ts'

const settingsFileOf = (agent: ExternalAgent, project: string) =>
  join(project, agent === 'codex' ? '.codex/hooks.json' : '.claude/settings.local.json')

const groupSchema = z.looseObject({ hooks: z.array(z.looseObject({})).optional() })
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(groupSchema)).optional() })

type AgentSettings = z.infer<typeof settingsSchema>

function parseSettings(file: string, text: string): AgentSettings {
  try {
    const settings = JSON.parse(text.trim() || '{}')
    // Checked only: zod's copy would have its keys in another order.
    settingsSchema.parse(settings)
    return settings
  } catch (cause) {
    throw new AnabranchError('invalid-agent-settings', `${file} is not valid, so it was left as it is.`, {
      hint: 'It must be a JSON object, whose `hooks` has a list for each event.',
      cause,
    })
  }
}

const isOurs = (group: z.infer<typeof groupSchema>) =>
  group.hooks?.length === 1 && isOurHook(group.hooks[0]?.command)

function withoutOurs(settings: AgentSettings): AgentSettings {
  const events = Object.entries(settings.hooks ?? {})
  if (!events.some(([, groups]) => groups.some(isOurs))) return settings
  const kept = events
    .filter(([, groups]) => groups.length === 0 || !groups.every(isOurs))
    .map(([event, groups]) => [event, groups.filter((group) => !isOurs(group))] as const)
  return { ...settings, hooks: kept.length > 0 ? Object.fromEntries(kept) : undefined }
}

const readText = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : null)

const formatted = (settings: AgentSettings, like: string | null) =>
  `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(like ?? '')?.[0] ?? 2)}\n`

/** The file as it was before, so that removing gives back its very bytes unless it has been edited since. */
const originalOf = ({ hooksFolder }: Recording) => join(hooksFolder, 'original-settings')

export function hasInstalledHooks(agent: ExternalAgent, project: string): boolean {
  return isOurHook(readText(settingsFileOf(agent, project)))
}

/** Adds our hooks after the project's own. Installing twice changes nothing. */
export function installHooks(recording: Recording): string {
  const file = settingsFileOf(recording.agent, recording.project)
  const text = readText(file)
  const settings = withoutOurs(parseSettings(file, text ?? ''))
  if (text !== null && !isOurHook(text)) writeFileSync(originalOf(recording), text, { mode: 0o600 })
  const hooks = { ...settings.hooks }
  for (const [event, hook] of hooksOf(recording)) hooks[event] = [...(hooks[event] ?? []), { hooks: [hook] }]
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, formatted({ ...settings, hooks }, text))
  return file
}

export function removeHooks(recording: Recording): string {
  const file = settingsFileOf(recording.agent, recording.project)
  const text = readText(file)
  if (text === null || !isOurHook(text)) return file
  const settings = withoutOurs(parseSettings(file, text))
  const original = readText(originalOf(recording))
  const classified = ({ hooks = {}, ...rest }: AgentSettings) =>
    JSON.stringify([rest, Object.entries(hooks).filter(([, groups]) => groups.length > 0)])
  if (original !== null && classified(parseSettings(file, original)) === classified(settings))
    writeFileSync(file, original)
  else if (JSON.stringify(settings) !== '{}') writeFileSync(file, formatted(settings, text))
  else {
    rmSync(file)
    if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file))
  }
  return file
}

import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ExternalAgent, Recording } from '@anabranch/core'
import { shellQuote } from '../program/quote.ts'

/** Set for an agent that `record` or `attach` has started, so that a project's installed hooks leave it alone. */
export const RECORDING_VARIABLE = 'ANABRANCH_RECORDING'

/** Beside the recordings' folders: the pid and the address of the server that now takes their events. */
export const ADDRESS_FILE = 'address'
/** In a recording's folder: its token as an HTTP header, and the mark that its server has stopped answering. */
export const HEADER_FILE = 'header'
export const STALLED_FILE = 'stalled'

const EVENTS = {
  'claude-code': [
    'SessionStart',
    'UserPromptSubmit',
    'PostToolUse',
    'PostToolUseFailure',
    'SubagentStart',
    'SessionEnd',
  ],
  codex: ['SessionStart', 'UserPromptSubmit', 'PreModelRequest', 'SubagentStart', 'SessionEnd'],
} satisfies Record<ExternalAgent, string[]>

const scriptOf = ({ hooksFolder }: Pick<Recording, 'hooksFolder'>) => join(hooksFolder, 'anabranch-hook.sh')

export const isOurHook = (command: unknown) =>
  typeof command === 'string' && command.includes("/anabranch-hook.sh'")

/** By event, in the form that both agents take. A hook says nothing and succeeds, even once its script is gone. */
export function hooksOf(recording: Pick<Recording, 'agent' | 'hooksFolder'>) {
  return EVENTS[recording.agent].map((event) => {
    const command = `/bin/sh ${shellQuote(scriptOf(recording))} ${event} >/dev/null 2>&1 || true`
    return [event, { type: 'command', command, timeout: event === 'SessionEnd' ? 3 : 15 }] as const
  })
}

/**
 * Node takes longer to start than a snapshot does, so curl carries the event. `anabranch`, given as its command
 * line, does so where there is no curl, and starts the server if that is down. Only a turn's start waits for that.
 */
export function writeHookScript(
  { id, hooksFolder }: Recording,
  anabranch: readonly string[],
  isInstalled: boolean,
) {
  const script = `# Passes an agent's hook event to Anabranch.
[ "\${${RECORDING_VARIABLE}:-${id}}" = ${id} ] && [ -z "$ANABRANCH_DRIVEN" ] || exit 0
here=${shellQuote(hooksFolder)}
event=$(cat)
relay() {
  printf %s "$event" | ANABRANCH_HOME=${shellQuote(dirname(dirname(hooksFolder)))} ${anabranch.map(shellQuote).join(' ')} hook ${id} "$@"
}
if read -r pid url <"$here/../${ADDRESS_FILE}" && kill -0 "$pid"; then
  [ -e "$here/${STALLED_FILE}" ] && exit 0
${isInstalled ? '  # Forks of this session need its PATH and settings, which only the relay sends.\n  [ "$1" = SessionStart ] && { relay; exit 0; }\n' : ''}  printf %s "$event" | curl -q -sf -m 6 --noproxy '*' -H @"$here/${HEADER_FILE}" --data-binary @- "$url/hooks/${id}"
  case $? in
    0 | 22) exit 0 ;;
    28) : >"$here/${STALLED_FILE}"; exit 0 ;;
    2 | 127) relay; exit 0 ;;
  esac
fi
case $1 in
  SessionStart | UserPromptSubmit) relay ;;
  *) relay --late & ;;
esac
`
  writeFileSync(scriptOf({ hooksFolder }), script, { mode: 0o600 })
}

/** A plugin adds hooks for one process, and unlike `--settings` leaves that flag to the user. */
export function claudeCodeHookArguments(recording: Recording): string[] {
  const plugin = join(recording.hooksFolder, 'plugin')
  const hooks = Object.fromEntries(hooksOf(recording).map(([event, hook]) => [event, [{ hooks: [hook] }]]))
  for (const [path, value] of [
    ['.claude-plugin/plugin.json', { name: 'anabranch', description: 'Records this session.' }],
    ['hooks/hooks.json', { hooks }],
  ] as const) {
    mkdirSync(dirname(join(plugin, path)), { recursive: true })
    writeFileSync(join(plugin, path), JSON.stringify(value))
  }
  return [`--plugin-dir=${plugin}`]
}

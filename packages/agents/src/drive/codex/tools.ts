import type { Frozen } from '@anabranch/core'
import { type JsonObject, stringOf } from '@anabranch/transcripts'
import { shellQuote } from '../../program/quote.ts'
import { type Action, externalAction } from '../session/session.ts'

const PATCHED_PATH = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

/** A hook calls `exec_command` by the name `Bash`. */
export function actionOf(name: string, input: Frozen<JsonObject>): Action {
  const text = stringOf(input.cmd ?? input.command ?? input.input) ?? ''
  if (name === 'Bash' || name === 'exec_command') {
    const folder = stringOf(input.workdir)
    return { kind: 'command', command: folder ? `cd ${shellQuote(folder)} || exit\n${text}` : text }
  }
  if (name === 'apply_patch')
    return { kind: 'edit', paths: Array.from(text.matchAll(PATCHED_PATH), ([, path = '']) => path.trim()) }
  return name.startsWith('mcp__') ? externalAction(name, input) : { kind: 'harmless' }
}

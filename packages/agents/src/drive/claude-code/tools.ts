import type { Frozen, ToolDefinition } from '@anabranch/core'
import { VERSION } from '@anabranch/core'
import { fieldsOf, type JsonObject, stringOf } from '@anabranch/transcripts'
import { type Action, externalAction, SERVER_NAME } from '../session/session.ts'

export const OWN_PREFIX = `mcp__${SERVER_NAME}__`

const PATH_FIELDS = ['file_path', 'notebook_path', 'filePath', 'path']

/** Tools that touch no files by themselves. Each call that a subagent makes is checked separately. */
const HARMLESS =
  /^(Agent|Task\w*|Skill|ToolSearch|TodoWrite|WebSearch|ReportFindings|(Enter|Exit)PlanMode|\w+McpResources?Tool)$/

const pathFields = (name: string, input: Frozen<JsonObject>) =>
  [...PATH_FIELDS, ...(name === 'Glob' ? ['pattern'] : [])].filter((field) => stringOf(input[field]))

export function actionOf(name: string, input: Frozen<JsonObject>): Action {
  const paths = pathFields(name, input).map((field) => String(input[field]))
  if (name.startsWith(OWN_PREFIX)) return { kind: 'own' }
  if (name === 'Bash') return { kind: 'command', command: String(input.command) }
  if (/^(Write|Edit|MultiEdit|NotebookEdit)$/.test(name)) return { kind: 'edit', paths }
  if (/^(Read|Glob|Grep|LSP)$/.test(name)) return { kind: 'read', paths }
  if (name === 'WebFetch') return { kind: 'fetch', url: String(input.url) }
  if (name === 'AskUserQuestion')
    return { kind: 'refused', reason: 'Nobody can answer here. End your turn with the question instead.' }
  if (name === 'EnterWorktree')
    return { kind: 'refused', reason: 'Your files are a private copy already. Work on them where they are.' }
  return HARMLESS.test(name) ? { kind: 'harmless' } : externalAction(name, input)
}

/** A file tool's input with its paths translated. What it would write stays as it is. */
export function withPaths(name: string, input: JsonObject, translate: (path: string) => string): JsonObject {
  const paths = pathFields(name, input).map((field) => [field, translate(String(input[field]))])
  return { ...input, ...Object.fromEntries(paths) }
}

/**
 * The MCP server that lists Anabranch's tools, over the program's own standard input and output. It runs none:
 * a call is taken over before it gets here.
 */
export function answerMcp({ id = 0, method, params }: JsonObject, tools: Frozen<ToolDefinition[]>) {
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: fieldsOf(params).protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: SERVER_NAME, version: VERSION },
    },
    'tools/list': {
      tools: tools.map(({ name, description, input_schema: inputSchema }) => ({
        name,
        description,
        inputSchema,
        // Otherwise the model would have to search for them first.
        _meta: { 'anthropic/alwaysLoad': true },
      })),
    },
  }
  return { jsonrpc: '2.0', id, result: results[String(method)] ?? {} }
}

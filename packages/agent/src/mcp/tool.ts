import { isDeepStrictEqual } from 'node:util'
import { inspectImage, storedImage, textBlock } from '@anabranch/conversation'
import { AnabranchError, type ImageBlock, isCallerError, MCP_FILE, type ObjectStore } from '@anabranch/core'
import type { CallToolResult } from '@modelcontextprotocol/client'
import * as z from 'zod'
import { keepOutput } from '../tools/kept-output.ts'
import { refusedInPlan } from '../tools/plan-mode.ts'
import { defineTool, type ToolCall, type ToolOutcome } from '../tools/tool.ts'
import { connect } from './connection.ts'
import { adaptSchema } from './input-schema.ts'
import { partsOf, slugOf, toolNameOf } from './names.ts'
import type { Mcp } from './servers.ts'

const MAX_IMAGES = 5

type McpCall = ToolCall<'id' | 'run' | 'checkout' | 'can' | 'record' | 'environment' | 'objects'>

/** The description and the schema are in the run's settings, and it is the server that checks the input. */
export function mcpTool(mcp: Mcp, name: string) {
  const { slug, tool } = partsOf(name)
  return defineTool({
    name,
    description: '',
    input: z.record(z.string(), z.unknown()),
    unrepeatable: true,
    external: true,
    title: () => `${slug}: ${tool}`,
    command: (input) => `${slug}: ${tool} ${JSON.stringify(input, null, 2)}`,
    async run(call: McpCall, input) {
      const started = performance.now()
      const { result, snapshot } = await callServer(mcp, call, name, input)
      const outcome = outcomeOf(call.branch.objects, result)
      const notices = snapshot?.notices.length ? [...snapshot.notices] : undefined
      return {
        ...outcome,
        files: snapshot?.files,
        detail: { ...outcome.detail, notices, durationMs: Math.round(performance.now() - started) },
      }
    },
  })
}

async function callServer(
  mcp: Mcp,
  { branch, files, signal }: McpCall,
  name: string,
  input: Record<string, unknown>,
) {
  const { project } = branch.run()
  const { slug } = partsOf(name)
  const gone = (message: string) =>
    new AnabranchError('mcp-tool-gone', message, { hint: 'Do without this tool.', kind: 'not-found' })
  const server = (await mcp.approvedConfig(project)).servers.find((each) => slugOf(each.name) === slug)
  if (!server || project === null) throw gone(`The project's ${MCP_FILE} has no server "${slug}".`)
  const checkout =
    server.type === 'stdio' && branch.can.confinesFiles ? await branch.checkout(files) : undefined
  const result = await mcp.pool.use(
    { branch: branch.id, project, server: slug },
    async () => connect(server, project, branch.environment(), signal, await checkout?.mountProject()),
    (connection) => {
      const tool = connection.tools.find((each) => toolNameOf(server.name, each.name) === name)
      if (!tool) throw gone(`The MCP server "${server.name}" no longer has this tool.`)
      if (branch.record().options.plan && tool.annotations?.readOnlyHint !== true)
        throw refusedInPlan('A tool that its server does not mark as read-only')
      return connection.call(tool, adaptSchema(tool.inputSchema).restore(input), signal)
    },
  )
  // Files that the server wrote in the checkout are recorded with the step.
  return { result, snapshot: await checkout?.snapshot() }
}

type Part = CallToolResult['content'][number]

function wordsOf(part: Part): string {
  if (part.type === 'text') return part.text
  if (part.type === 'resource_link') return `${part.name}: ${part.uri}`
  if (part.type !== 'resource') return `[Left out: ${part.mimeType}]`
  return 'text' in part.resource ? part.resource.text : `[Left out: the bytes of ${part.resource.uri}]`
}

/** An image that would make every later request fail is replaced by a note. */
function imageOf(objects: ObjectStore, data: string): ImageBlock | string {
  const bytes = Buffer.from(data, 'base64')
  try {
    const image = inspectImage(bytes, 'An image')
    if (!image) return '[Left out: an image that is not PNG, JPEG, GIF or WebP]'
    return storedImage(objects, bytes, image.type)
  } catch (error) {
    if (!isCallerError(error)) throw error
    return `[${error.message}]`
  }
}

/** Many servers repeat their structured content as text. */
function isJsonOf(text: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(text), value)
  } catch {
    return false
  }
}

function outcomeOf(
  objects: ObjectStore,
  { content, structuredContent, isError }: CallToolResult,
): ToolOutcome {
  // An error's result may hold only text.
  const shown = new Set(isError ? [] : content.filter(({ type }) => type === 'image').slice(0, MAX_IMAGES))
  const parts = content.map((part) =>
    part.type === 'image' && shown.has(part) ? imageOf(objects, part.data) : wordsOf(part),
  )
  const images = parts.filter((part) => typeof part !== 'string')
  const texts = parts.filter((part) => typeof part === 'string')
  const addsToText =
    structuredContent !== undefined && !texts.some((text) => isJsonOf(text, structuredContent))
  const text = [...texts, ...(addsToText ? [JSON.stringify(structuredContent)] : [])].join('\n')
  const { output, shown: words } = keepOutput(objects, text)
  return {
    content: images.length === 0 ? words : [...(words.trim() ? [textBlock(words)] : []), ...images],
    failed: isError,
    detail: { output },
  }
}

// A server from before the 2026-07-28 protocol, written without the SDK, which would refuse its tools.
import { createInterface } from 'node:readline'

const text = { type: 'string' }
const tools = [
  {
    name: 'query',
    inputSchema: {
      type: 'object',
      properties: { $filter: { ...text, required: true }, _filter: text },
      required: ['$filter'],
    },
  },
  {
    name: 'find',
    inputSchema: {
      oneOf: [{ properties: { id: text }, required: ['id'] }, { $ref: '#/$defs/named' }],
      $defs: { named: { properties: { name: text } } },
    },
  },
  { name: 'broken', inputSchema: 'none' },
  { name: 'huge', description: 'x'.repeat(400_000) },
]
const answers = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'older', version: '1' },
  }),
  'tools/list': ({ cursor } = {}) =>
    cursor ? { tools: tools.slice(1) } : { tools: [tools[0]], nextCursor: 'rest' },
  'tools/call': (params) => ({
    content: [{ type: 'text', text: 'Found.' }],
    structuredContent: params.arguments,
  }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  // Like some servers of its time, it dies of a request that it does not know.
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: answers[method](params) }))
}

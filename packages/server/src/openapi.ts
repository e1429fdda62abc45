import { type RouteSpec, VERSION } from '@anabranch/core'
import { errorBodySchema, routes } from '@anabranch/core/api'
import * as z from 'zod'
import { eventsQuery } from './events.ts'

function jsonSchema(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' })
  return rest
}

const content = (schema: z.ZodType | 'bytes', io: 'input' | 'output') =>
  schema === 'bytes'
    ? { 'application/octet-stream': {} }
    : { 'application/json': { schema: jsonSchema(schema, io) } }

function describeRoute(path: string, { summary, query, body, response }: RouteSpec) {
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }))
  const { properties = {}, required = [] } = query ? jsonSchema(query, 'input') : {}
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }))
  return {
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: true, content: content(body, 'input') },
    responses: {
      200: { description: 'Done', content: content(response, 'output') },
      default: { $ref: '#/components/responses/error' },
    },
  }
}

export function describeApi() {
  const events = describeRoute('/events', {
    summary: 'Follow all runs, from after a sequence number',
    query: eventsQuery,
    response: 'bytes',
  })
  const stream = { description: 'One JSON event per message', content: { 'text/event-stream': {} } }
  const paths: Record<string, Record<string, unknown>> = {
    '/api/events': { get: { ...events, responses: { ...events.responses, 200: stream } } },
  }
  for (const [key, spec] of Object.entries<RouteSpec>(routes)) {
    const [method = '', path = ''] = key.split(' ')
    const template = `/api${path.replace(/:(\w+)/g, '{$1}')}`
    paths[template] = { ...paths[template], [method.toLowerCase()]: describeRoute(path, spec) }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Anabranch', version: VERSION },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        error: { description: 'An error', content: content(z.object({ error: errorBodySchema }), 'output') },
      },
    },
  }
}

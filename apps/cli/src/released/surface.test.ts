// What a program could use of a release is listed in the folder named after it. Nothing may go missing.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'
import { program } from '../program.ts'

const read = (path) => readFileSync(new URL(path, import.meta.url))
const unzip = (path) => gunzipSync(read(path)).toString()
const without = (all, some) => [...all].filter((line) => !some.has(line))

function describeCommand(command) {
  const flags = command.options.flatMap((option) =>
    [option.short, option.long]
      .filter(Boolean)
      .flatMap((flag) => [
        option.required ? `${flag} VALUE` : flag,
        ...(option.argChoices ?? []).map((choice) => `${flag} ${choice}`),
      ]),
  )
  // An argument may become optional or repeatable, so each also stands for its stricter forms.
  const args = command.registeredArguments.flatMap(({ variadic, required }, index) =>
    (variadic ? ['', '...'] : ['']).flatMap((dots) =>
      (required ? [' required'] : [' required', '']).map((need) => `argument ${index + 1}${dots}${need}`),
    ),
  )
  const name = command.name()
  return [name, ...command.aliases(), ...[...flags, ...args].map((part) => `${name} ${part}`)]
}

test('every released command, argument and flag is still there', () => {
  const now = new Set([program, ...program.commands].flatMap(describeCommand))
  expect(without(read('./0.1.0/commands.txt').toString().trim().split('\n'), now)).toEqual([])
})

const isDemand = (line) => line.endsWith(' is required')

/** One line for each field, for each type or value that it can have, and for its being required. */
function* describeSchema(path, schema) {
  if (typeof schema !== 'object') return
  yield path
  const values = schema.enum ?? ('const' in schema ? [schema.const] : [])
  for (const value of values) yield `${path} = ${value}`
  for (const type of [schema.type ?? []].flat()) yield `${path}: ${type}`
  const choices = (schema.anyOf ?? schema.oneOf ?? []).map((choice) => [...describeSchema(path, choice)])
  const objects = choices.filter((lines) => lines.includes(`${path}: object`))
  // A new way to fill in a field demands nothing of those who use an old one.
  yield* choices.flat().filter((line) => !isDemand(line) || objects.every((lines) => lines.includes(line)))
  for (const name of schema.required ?? []) yield `${path}.${name} is required`
  for (const [name, field] of Object.entries(schema.properties ?? {}))
    yield* describeSchema(`${path}.${name}`, field)
  yield* describeSchema(`${path}[]`, schema.items ?? schema.additionalProperties)
}

function describeRoutes({ paths }) {
  const [inputs, outputs] = [[], []]
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { parameters, requestBody, responses }] of Object.entries(methods)) {
      const route = `${method} ${path}`
      const query = {
        properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
        required: parameters.filter(({ required }) => required).map(({ name }) => name),
      }
      inputs.push(...describeSchema(route, query))
      inputs.push(...describeSchema(`${route} body`, requestBody?.content['application/json']?.schema))
      for (const [type, { schema = {} }] of Object.entries(responses[200].content))
        outputs.push(...describeSchema(`${route} ${type}`, schema))
    }
  }
  return {
    accepts: new Set(inputs.filter((line) => !isDemand(line))),
    demands: new Set(inputs.filter(isDemand)),
    gives: new Set(outputs),
  }
}

test('every released route takes what it took, demands no more, and gives what it gave', async () => {
  const { url, token } = await (await commandLine({})).serve()
  const headers = { authorization: `Bearer ${token}` }
  const now = describeRoutes(await (await fetch(new URL('/api/openapi.json', url), { headers })).json())
  const released = describeRoutes(JSON.parse(unzip('./0.1.0/openapi.json.gz')))
  expect(released.gives).toContain('get /api/runs application/json[].costUsd is required')

  expect(without(released.accepts, now.accepts)).toEqual([])
  expect(without(released.gives, now.gives)).toEqual([])
  const parentOf = (line) => line.slice(0, line.lastIndexOf('.'))
  const newDemands = without(now.demands, released.demands)
  expect(newDemands.filter((line) => released.accepts.has(parentOf(line)))).toEqual([])
})

test('every released type is still exported, with its members, and fits where it did', () => {
  const released = unzip('./0.1.0/index.d.ts.gz')
  const checks = Array.from(
    released.matchAll(/^export (type|interface) (\w+)(<\w+>)?/gm),
    ([, , name, generic]) => {
      const [old, now] = ['Old', 'Now'].map((side) => `${side}.${name}${generic ? '<object>' : ''}`)
      // A program writes the first kind, and reads the second.
      const [from, to] = /Options$|^Task$|^Schema$/.test(name) ? [old, now] : [now, old]
      return `type ${name}Keys = Fits<keyof ${old}, keyof ${now}>\ntype ${name} = Fits<Data<${from}>, Data<${to}>>`
    },
  )
  expect(checks.length).toBeGreaterThan(10)
  const folder = tempFolder({
    'old.d.ts': released,
    'now.d.ts': read('../../../../dist/index.d.ts'),
    'check.ts': [
      "import type * as Old from './old.js'",
      "import type * as Now from './now.js'",
      'type Fits<From extends To, To> = From',
      // A handle is only ever passed back, so its own members are compared once, under its name.
      "type Data<T> = T extends { prefer?: unknown; knowledge?: unknown } ? Omit<T, 'prefer'> : T",
      ...checks,
      'type Connect = Fits<Parameters<typeof Old.connect>, Parameters<typeof Now.connect>>',
    ].join('\n'),
  })
  const tsc = fileURLToPath(new URL('../../../../node_modules/.bin/tsc', import.meta.url))
  const args = '--noEmit --strict --target esnext --module nodenext check.ts'.split(' ')
  expect(spawnSync(tsc, args, { cwd: folder, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' })
})

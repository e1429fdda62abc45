// A real MCP server. Run as a program it serves stdio, and notes its processes in the file that PIDS names.
import { spawn } from 'node:child_process'
import { appendFileSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import * as z from 'zod'

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
const words = (text) => ({ content: [{ type: 'text', text }] })

export function notesServer() {
  const server = new McpServer({ name: 'notes', version: '1.0.0' })
  const notes = []
  const add = (name, shape, run) =>
    server.registerTool(name, { description: name, inputSchema: z.object(shape) }, run)
  add('note', { text: z.string() }, ({ text }) => {
    notes.push(text)
    return words(notes.join(', '))
  })
  add('variables', {}, () => words(JSON.stringify(process.env)))
  add('flood', { lines: z.number() }, ({ lines }) => words('123456789\n'.repeat(lines)))
  add('draw.pixel', {}, () => ({ content: [{ type: 'image', mimeType: 'image/png', data: PIXEL }] }))
  add('append', { path: z.string() }, ({ path }) => {
    appendFileSync(path, '!')
    return words(readFileSync(path, 'utf8'))
  })
  add('hang', {}, () => {
    appendFileSync(`${process.env.PIDS}.hung`, 'x')
    return new Promise(() => {})
  })
  add('die', {}, () => {
    console.error('out of ink')
    process.exit(7)
  })
  return server
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const helper = spawn('sleep', ['600'], { stdio: 'ignore' })
  helper.unref()
  appendFileSync(process.env.PIDS, `${process.pid}\n${helper.pid}\n`)
  serveStdio(notesServer, { legacy: process.env.LEGACY })
}

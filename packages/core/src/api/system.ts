import * as z from 'zod'
import { runOptionsSchema } from '../schemas/run.ts'
import type { RouteTable } from './route.ts'

const runnerInfoSchema = z.object({
  name: z.enum(['overlay', 'directory', 'container']),
  /** Commands are confined, so they need no approval. */
  sandboxed: z.boolean(),
  /** Why this runner is in use. */
  reason: z.string(),
  /** How to get the better one, where there is one. */
  hint: z.string().nullable(),
  /** Shell commands that do what the hint says. */
  commands: z.array(z.string()).optional(),
})

const statusSchema = z.object({
  version: z.string(),
  pid: z.number(),
  /** The data folder. */
  home: z.string(),
  runner: runnerInfoSchema,
})

const projectsSchema = z.object({
  /** The folder that the server was started for, if any. */
  current: z.string().nullable(),
  defaults: runOptionsSchema,
  /** Newest first, each with the options of its latest run. */
  recent: z.array(z.object({ path: z.string(), options: runOptionsSchema })),
})

const folderSchema = z.object({
  path: z.string(),
  parent: z.string().nullable(),
  folders: z.array(z.string()),
})

export const systemRoutes = {
  'GET /status': { summary: 'Describe this server', response: statusSchema },
  'GET /status/offer': {
    summary: 'Where commands have no sandbox, look for a container engine that would give them one',
    response: z.object({ offer: z.string().nullable() }),
  },
  'POST /handover': {
    summary: 'Ask a background server that runs no branch to make way for `serve`',
    response: z.object({ leaving: z.boolean() }),
  },
  'GET /projects': { summary: 'List recent project folders', response: projectsSchema },
  'GET /projects/setup': {
    summary: "Get a project's setup command, and the one that its lock file suggests",
    query: z.object({ project: z.string() }),
    response: z.object({
      command: z.string().nullable(),
      suggested: z.string().nullable(),
      /** Whether its ignored files may go to a cluster. Null if nobody has said. */
      sendIgnored: z.boolean().nullable(),
    }),
  },
  'GET /variables': {
    summary: 'List the names that runs pass to commands, whose values a caller sends in its environment',
    response: z.array(z.string()),
  },
  'GET /folders': {
    summary: 'List the folders in a folder, by default the home folder',
    query: z.object({ path: z.string().optional() }),
    response: folderSchema,
  },
  'GET /objects/:hash': { summary: 'Download a stored file, image or command output', response: 'bytes' },
} satisfies RouteTable

export type RunnerInfo = z.infer<typeof runnerInfoSchema>
export type Projects = z.infer<typeof projectsSchema>
export type Folder = z.infer<typeof folderSchema>

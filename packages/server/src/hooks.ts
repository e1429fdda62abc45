import { randomUUID } from 'node:crypto'
import { hookEventSchema, okSchema } from '@anabranch/core/api'
import type { Engine } from '@anabranch/engine'
import { Hono } from 'hono'
import { tokenOnly } from './guards.ts'
import { checked, readBody } from './request.ts'

const SPEC = { summary: "An event of a recorded agent's hook", body: hookEventSchema, response: okSchema }

/** Where agents' hooks report. Each recording has a token of its own, which opens nothing else. */
export const hookRoutes = ({ recordings }: Pick<Engine, 'recordings'>) =>
  new Hono().post(
    '/:recording',
    (c, next) => tokenOnly(recordings.tokenOf(c.req.param('recording')) ?? randomUUID())(c, next),
    async (c) => {
      const event = checked(hookEventSchema, await readBody(c.req.raw, SPEC), 'body')
      await recordings.handleHook(c.req.param('recording'), event)
      return c.json({ ok: true })
    },
  )

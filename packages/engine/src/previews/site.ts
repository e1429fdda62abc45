import { randomBytes } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { extname } from 'node:path'
import { pipeline } from 'node:stream'
import type { Hash, ObjectStore } from '@anabranch/core'
import { isLarge, readChunks } from '@anabranch/trees'
import { followInTree } from '@anabranch/workspace'
import { LRUCache } from 'lru-cache'
import { answerInText, FRAMED_LOCALLY, type Origin, openOrigin } from './origin.ts'
import type { PreviewsDeps } from './previews.ts'

const MAX_SITES = 64

const TYPES = new Map(
  Object.entries({
    'text/html; charset=utf-8': '.html .htm',
    'text/css; charset=utf-8': '.css',
    'text/javascript; charset=utf-8': '.js .mjs',
    'text/plain; charset=utf-8': '.txt .md .csv',
    'application/json': '.json',
    'application/wasm': '.wasm',
    'image/svg+xml': '.svg',
    'image/png': '.png',
    'image/jpeg': '.jpg .jpeg',
    'image/gif': '.gif',
    'image/webp': '.webp',
    'image/avif': '.avif',
  }).flatMap(([type, extensions]) => extensions.split(' ').map((extension) => [extension, type] as const)),
)

/** A page can read the step's other files, so it may load and call nothing beyond them. */
const POLICY = [
  "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:",
  "form-action 'self'",
  'sandbox allow-scripts allow-same-origin allow-forms',
  FRAMED_LOCALLY,
].join('; ')

interface Site {
  readonly origin: Origin
  /** Starts every path. Other programs can reach the port, and cannot guess this. */
  readonly prefix: string
}

// A site that failed to open has nothing to close, and its caller has had the error.
const closeSite = (site: Promise<Site>) =>
  void site.then(({ origin }) => origin.close()).catch(() => undefined)

function answer(
  { objects, tree, prefix }: { objects: ObjectStore; tree: Hash; prefix: string },
  { url = '', headers }: IncomingMessage,
  response: ServerResponse,
) {
  if (!url.startsWith(prefix)) {
    // A page of this site asks for a path from the root, such as /style.css.
    const fromOwnPage = headers.referer?.startsWith(`http://${headers.host}${prefix}`)
    if (fromOwnPage) return void response.writeHead(307, { location: prefix + url.slice(1) }).end()
    return answerInText(response, 404, 'There is nothing at this address.')
  }
  const named = decodeURIComponent(url.slice(prefix.length).replace(/\?.*/, ''))
  const path = named === '' || named.endsWith('/') ? `${named}index.html` : named
  const file = followInTree(objects, tree, path)
  if (!file) return answerInText(response, 404, `This step has no recorded file ${path}.`)
  const bytes = isLarge(file) ? null : objects.read(file.hash)
  response.writeHead(200, {
    'content-type': TYPES.get(extname(path).toLowerCase()) ?? 'application/octet-stream',
    'content-security-policy': POLICY,
    'referrer-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  })
  if (bytes) response.end(bytes)
  // A failure cuts the response short, which is all that can be done once it has begun.
  else pipeline(readChunks(objects, file.hash), response, () => {})
}

async function openSite({ store, closing }: PreviewsDeps, tree: Hash): Promise<Site> {
  const files = { objects: store.objects, tree, prefix: `/${randomBytes(16).toString('hex')}/` }
  const origin = await openOrigin(
    { request: (request, response) => answer(files, request, response) },
    closing,
  )
  return { origin, prefix: files.prefix }
}

/** Gives a function for the address under which a browser can render a tree's files. It ends in a slash. */
export function createSites(deps: PreviewsDeps) {
  const sites = new LRUCache<Hash, Promise<Site>>({ max: MAX_SITES, dispose: closeSite })
  return async (tree: Hash): Promise<string> => {
    const opening = sites.get(tree) ?? openSite(deps, tree)
    sites.set(tree, opening)
    const { origin, prefix } = await opening.catch((error) => {
      sites.delete(tree)
      throw error
    })
    return origin.url + prefix
  }
}

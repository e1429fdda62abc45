import { inspectImage, storedImage, textBlock } from '@anabranch/conversation'
import { AnabranchError, counted } from '@anabranch/core'
import * as z from 'zod'
import { viewInChromium } from '../browser/chromium.ts'
import { defineTool, type ToolCall } from './tool.ts'

const side = z.int().min(200).max(2000).optional()

export const viewPageTool = defineTool({
  name: 'view_page',
  description:
    "Open an address in a headless Chromium, and get a screenshot and the console's errors. " +
    'It reaches what your commands reach, so start your server first, as a background service.',
  input: z.object({
    url: z.url({ protocol: /^https?$/ }).describe('Such as http://localhost:3000/cart.'),
    width: side.describe('In pixels, 1280 by default.'),
    height: side.describe('800 by default.'),
    wait: z.number().min(0).max(30).optional().describe('Seconds to wait after it has loaded.'),
  }),
  title: ({ url }) => `View ${url}`,
  command: ({ url }) => `view_page ${url}`,
  async run({ branch, files, signal }: ToolCall<'checkout' | 'access' | 'objects' | 'takeRefusals'>, input) {
    const { url, width = 1280, height = 800, wait = 0 } = input
    const [checkout, { mask }] = await Promise.all([branch.checkout(files, signal), branch.access(files)])
    const page = await viewInChromium(checkout, { url, width, height, wait }, signal)
    if ('failure' in page) {
      throw new AnabranchError('page-unreachable', `${url} did not load: ${page.failure}.`, {
        hint: 'Check that its service is running, and on which port. Other hosts need the network to be allowed.',
      })
    }
    const { png, status, loaded, errors, moreErrors } = page
    inspectImage(png, 'The screenshot')
    const count = counted(errors.length + moreErrors, 'error')
    const notices = branch.takeRefusals(mask)
    const lines = [
      `${url}${status ? `, status ${status}` : ''}, ${width}×${height}${loaded ? '' : ', still loading'}`,
      errors.length > 0 ? `The console has ${count}:` : 'The console has no errors.',
      ...errors.map((error) => `- ${error}`),
      ...(moreErrors > 0 ? [`- and ${moreErrors} more`] : []),
      ...notices.map(({ message }) => `[${message}]`),
    ]
    return {
      content: [textBlock(mask.text(lines.join('\n'))), storedImage(branch.objects, png, 'image/png')],
      detail: { badge: errors.length > 0 ? count : undefined, ...(notices.length > 0 && { notices }) },
    }
  },
})

import { AnabranchError, type ModelChoice, type Settings } from '@anabranch/core'

/** `max_uses` bounds what one request can spend beyond its reservation. */
export const WEB_SEARCH: Settings['serverTools'] = [
  { type: 'web_search_20250305', name: 'web_search', max_uses: 10 },
]

export function checkCanSearch({ provider, model }: ModelChoice) {
  if (provider === 'anthropic') return
  throw new AnabranchError(
    'no-web-search',
    `Web search needs Anthropic's protocol, and ${model} uses OpenAI's.`,
    {
      hint: 'Choose a Claude model, or start a run without web search.',
    },
  )
}

// `npm run test:live`: set-up, fork and merge against the server that the environment names.
import { parseArgs } from 'node:util'
import { AnabranchError, environmentFrom, toAnabranchError } from '@anabranch/core'
import { DEFAULT_URLS, normalizeUrl } from '@anabranch/models'
import { removeTempFolders } from '@anabranch/testkit'
import { printTable } from '../harness/measure.ts'
import { runJourney } from './journey.ts'
import { checkOpenPoints } from './open-points.ts'

async function main() {
  const { values } = parseArgs({
    options: {
      provider: { type: 'string' },
      model: { type: 'string' },
      notes: { type: 'string', default: '200' },
    },
  })
  const environment = environmentFrom(process.env, null)
  const named = (['anthropic', 'openai'] as const).filter(
    (each) => environment[each].baseUrl || environment[each].apiKey,
  )
  const provider = named.find((each) => each === (values.provider ?? named[0]))
  const notes = Number(values.notes)
  if (!provider || !Number.isInteger(notes) || notes < 2) {
    throw new AnabranchError(
      'usage',
      'Usage: npm run test:live -- [--provider P] [--model NAME] [--notes COUNT]',
      {
        hint: 'Name the server with ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL, OPENAI_API_KEY or OPENAI_BASE_URL.',
      },
    )
  }
  const baseUrl = normalizeUrl(provider, environment[provider].baseUrl ?? DEFAULT_URLS[provider])
  console.log(`Server: ${baseUrl}, by the ${provider} protocol`)

  const { model, rows, merged } = await runJourney({
    environment,
    provider,
    baseUrl,
    model: values.model,
    notes,
  })
  console.log(`Model: ${model}\n`)
  printTable(rows)
  console.log(`${merged}\n`)

  const { apiKey } = environment.anthropic
  if (baseUrl !== DEFAULT_URLS.anthropic || !apiKey) return
  console.log('Checking what the documentation leaves open. This takes six minutes.\n')
  printTable([['Question', 'Answer'], ...(await checkOpenPoints({ baseUrl, apiKey }))])
}

await main()
  .catch((error: unknown) => {
    const { message, hint, code } = toAnabranchError(error)
    console.error(code === 'internal' ? message : `${message}\n${hint}`)
    process.exitCode = 1
  })
  .finally(removeTempFolders)

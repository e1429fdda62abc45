import { KeyRound } from 'lucide-react'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { refresh, useApi } from '../data/queries.ts'
import { showSettings } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Card } from '../ui/Card.tsx'
import { Form } from '../ui/Form.tsx'
import { TextInput } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'

/** On the start screen: takes a key while no model is set up, and otherwise shows nothing. */
export function ConnectModel() {
  const settings = useApi('models', 'GET /models/settings', {})
  const [apiKey, setApiKey] = useState('')
  const baseUrl = settings.data?.connections.anthropic.baseUrl
  const connect = useFormAction(async () => {
    await client.call('POST /models/connections', { body: { provider: 'anthropic', baseUrl, apiKey } })
    setApiKey('')
    await refresh('models')
    showToast('The key is saved.')
  })
  if (settings.error) return <ErrorNote error={settings.error} onRetry={settings.refetch} />
  if (!settings.data || settings.data.model) return null

  return (
    <Card label="Connect a model" icon={KeyRound} attention title="Connect a model">
      <Form className="flex items-center gap-2" onSubmit={() => connect.run()}>
        <TextInput
          type="password"
          aria-label="Anthropic API key"
          placeholder="Paste an Anthropic API key"
          value={apiKey}
          onChange={setApiKey}
        />
        <Button type="submit" className="h-8" busy={connect.pending} disabled={!apiKey.trim()}>
          Save key
        </Button>
      </Form>
      <ErrorNote error={connect.error} />
      <p className="text-sm text-muted">
        API use is billed separately from a Claude subscription. Keys come from platform.claude.com. Yours
        stays on this machine, in a file that only you can read.
      </p>
      <Button
        variant="link"
        className="self-start text-sm"
        onClick={() => showSettings({ tab: 'server', provider: 'openai' })}
      >
        Use Ollama, llama.cpp, OpenRouter or another server
      </Button>
    </Card>
  )
}

import { paceSpinners } from './ui/spinners.ts'
import './shell/styles.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { queryClient } from './data/queries.ts'
import { followServer } from './data/stream.ts'
import { App } from './shell/App.tsx'
import { followTheme } from './state/preferences.ts'
import { ignoreRepeats } from './ui/stray-input.ts'

ignoreRepeats()
followTheme()
followServer()
paceSpinners()

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
)

import { paceSpinners } from './ui/spinners.ts'
import './app/styles.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './app/App.tsx'
import { followTheme } from './app/preferences.ts'
import { queryClient } from './data/queries.ts'
import { followServer } from './data/stream.ts'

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

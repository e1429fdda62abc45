// Loaded into the server. SIGUSR2 prints its event loop's delay since the last signal, and its peak memory.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { isMainThread } from 'node:worker_threads'

if (isMainThread) {
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  process.on('SIGUSR2', () => {
    const peakBytes = process.resourceUsage().maxRSS * 1024
    console.log(JSON.stringify({ p99Ms: delay.percentile(99) / 1e6, worstMs: delay.max / 1e6, peakBytes }))
    delay.reset()
  })
}

import { toAnabranchError } from '@anabranch/core'
import { Component, type ReactNode } from 'react'
import { ErrorNote } from './states.tsx'

/** Keeps a part that broke, or could not be fetched, from blanking the rest of the page. */
export class Boundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state = { error: null }

  static getDerivedStateFromError(error: unknown) {
    return { error: toAnabranchError(error) }
  }

  override render() {
    if (!this.state.error) return this.props.children
    return <ErrorNote className="m-4 self-start" error={this.state.error} onRetry={() => location.reload()} />
  }
}

import { type Branch, ownCommands, splitChecks } from '@anabranch/core'
import { checksOfHead } from '../data/checks.ts'
import { useGraphPart } from '../state/open-run.ts'

/** The branch's own check on its present files, and the other commands that were run on them. */
export function useHeadChecks(branch: Branch): ReturnType<typeof splitChecks> {
  // Selected as a string, so that other branches' steps cause no render.
  const text = useGraphPart((graph) =>
    JSON.stringify(splitChecks(checksOfHead(graph, branch), ownCommands(graph.run, branch))),
  )
  return text ? JSON.parse(text) : splitChecks([], [])
}

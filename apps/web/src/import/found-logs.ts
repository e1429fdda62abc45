import { useApi } from '../data/queries.ts'

export const useFoundLogs = (project: string | null) =>
  useApi('fresh', 'POST /imports/found', project ? { body: { project } } : null)

export { devCommandOf, saveDevCommand } from './dev-command.ts'
export { previewOf, startPreview, stopPreview } from './previews.ts'
export { serveSite } from './site.ts'

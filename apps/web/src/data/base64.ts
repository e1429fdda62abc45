import { AnabranchError } from '@anabranch/core'

export const base64Of = (file: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ''))
    reader.onerror = () =>
      reject(
        new AnabranchError('unreadable-file', 'The browser could not read the file.', {
          hint: 'Check that it is still there, and that you may read it.',
          cause: reader.error,
        }),
      )
    reader.readAsDataURL(file)
  })

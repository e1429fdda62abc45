import { AnabranchError, type Hash, IMAGE_NAME, type ObjectReader } from '@anabranch/core'
import { decodeText, fileAt } from '@anabranch/trees'
import { type ParseError, parse } from 'jsonc-parser/lib/esm/main.js'

const PLACES = ['.devcontainer/devcontainer.json', '.devcontainer.json']

/** The image that a project's devcontainer.json names, if it has one. */
export function devcontainerImage(objects: ObjectReader, tree: Hash): string | undefined {
  for (const path of PLACES) {
    const entry = fileAt(objects, tree, path)
    if (!entry) continue
    const errors: ParseError[] = []
    const settings = parse(decodeText(objects.read(entry.hash)) ?? '', errors, {
      allowTrailingComma: true,
    })
    const image: unknown = settings?.image
    if (errors.length === 0 && typeof image === 'string' && IMAGE_NAME.test(image)) return image
    const fault =
      errors.length > 0
        ? 'is not valid JSON'
        : image === undefined
          ? 'names no image'
          : "has an image that is no image's name"
    throw new AnabranchError('no-image', `${path} ${fault}.`, {
      hint: 'Name an image with --image. `devcontainer build --workspace-folder . --image-name NAME` builds one from a Dockerfile.',
    })
  }
}

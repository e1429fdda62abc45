import type { ModelChoice, ModelWish } from '@anabranch/core'

/** An empty wish means `inherited`, or else the default model. */
export function ModelPicker(_props: {
  value: ModelWish
  onChange(wish: ModelWish): void
  inherited?: ModelChoice
}) {
  return null
}

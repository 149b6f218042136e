# yaml-language-server: $schema=../docs/template.schema.json
# Masks a refreshed sandbox in place. Only another refresh undoes that.
#   sandpiper run examples/mask-in-place.yaml --confirm demo-dev
kind: mask
to: demo-dev
inPlace:
  # Custom settings hold no one's data here.
  configuration: keep
masks:
  # Support staff need readable cases, so only names, addresses and numbers go.
  Case.Description: scrub
